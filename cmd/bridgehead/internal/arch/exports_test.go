package arch

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// newestVersions are the constants that name the newest version of something.
// They may rise, and no other constant may change at all.
var newestVersions = []string{"game/replay.Format", "net/lockstep.Protocol", "sim.RulesVersion"}

// exports describes all that an outside program can rely on in some packages, a
// line for each fact. What it cannot notice is left out: parameters' names,
// unexported fields, and where a type is really declared.
//
// Types for which named returns true are spelt by their public name, and our
// other types by their structure.
func exports(pkgs []*types.Package, named func(path string) bool) []string {
	var objects []types.Object
	for _, pkg := range pkgs {
		for _, name := range pkg.Scope().Names() {
			if obj := pkg.Scope().Lookup(name); obj.Exported() {
				objects = append(objects, obj)
			}
		}
	}
	d := describer{names: map[types.Type]string{}}
	for _, obj := range objects {
		name, isType := obj.(*types.TypeName)
		if !isType || !named(pathOf(obj)) {
			continue
		}
		if t := types.Unalias(obj.Type()); isOurs(t) && (d.names[t] == "" || !name.IsAlias()) {
			d.names[t] = shortName(obj)
		}
	}
	for _, obj := range objects {
		d.object(obj)
	}
	return d.lines
}

func pathOf(obj types.Object) string {
	return strings.TrimPrefix(obj.Pkg().Path(), "bridgehead/") + "." + obj.Name()
}

func shortName(obj types.Object) string { return obj.Pkg().Name() + "." + obj.Name() }

func isOurs(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Pkg() != nil && strings.HasPrefix(named.Obj().Pkg().Path(), "bridgehead/")
}

type describer struct {
	names    map[types.Type]string
	spelling []types.Type // the nameless types being spelt out, one inside the other
	lines    []string
}

func (d *describer) add(words ...string) {
	d.lines = append(d.lines, strings.TrimSpace(strings.Join(words, " ")))
}

func (d *describer) object(obj types.Object) {
	path := pathOf(obj)
	switch obj := obj.(type) {
	case *types.Const:
		if !slices.Contains(newestVersions, path) {
			d.add(path, "const", d.spell(obj.Type()), "=", obj.Val().ExactString())
			break
		}
		newest, _ := constant.Int64Val(obj.Val())
		for version := range newest {
			d.add(path, "const", d.spell(obj.Type()), ">=", fmt.Sprint(version+1))
		}
	case *types.Var:
		d.add(path, "var", d.spell(obj.Type()))
	case *types.Func:
		d.add(path, d.spell(obj.Type()))
	case *types.TypeName:
		if t := types.Unalias(obj.Type()); d.names[t] == shortName(obj) {
			d.namedType(path, t)
		} else {
			d.add(path, "type =", d.spell(t))
		}
	}
}

func (d *describer) namedType(path string, t types.Type) {
	if s, ok := t.Underlying().(*types.Struct); ok {
		d.add(path, "type struct")
		fields := d.fields(s)
		for _, field := range fields {
			d.add(path + "." + field)
		}
		if len(fields) > 0 && types.Comparable(t) {
			d.add(path, "is comparable")
		}
	} else {
		d.add(path, "type", d.spell(t.Underlying()))
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !m.Obj().Exported() {
			continue
		}
		d.add(path+"."+m.Obj().Name(), d.spell(m.Type()))
		if types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) != nil {
			d.add(path+"."+m.Obj().Name(), "needs no pointer")
		}
	}
}

// fields describes a struct's exported fields, each with its place among them.
func (d *describer) fields(s *types.Struct) (fields []string) {
	place := 0
	for i := range s.NumFields() {
		f := s.Field(i)
		if !f.Exported() {
			if inner, ok := pointee(f.Type()).Underlying().(*types.Struct); ok && f.Embedded() {
				for _, promoted := range d.fields(inner) {
					fields = append(fields, promoted+" promoted")
				}
			}
			continue
		}
		text := fmt.Sprintf("%s field %d %s", f.Name(), place, d.spell(f.Type()))
		if f.Embedded() {
			text += " embedded"
		}
		for _, key := range []string{"json", "toml"} {
			if tag, ok := reflect.StructTag(s.Tag(i)).Lookup(key); ok {
				text += fmt.Sprintf(" %s:%q", key, tag)
			}
		}
		fields = append(fields, text)
		place++
	}
	return fields
}

func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func (d *describer) spell(t types.Type) string {
	t = types.Unalias(t)
	if name := d.names[t]; name != "" {
		return name
	}
	if isOurs(t) && !slices.Contains(d.spelling, t) {
		inside := describer{names: d.names, spelling: append(slices.Clip(d.spelling), t)}
		return inside.spell(t.Underlying())
	}
	switch t := t.(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // byte is uint8
	case *types.Pointer:
		return "*" + d.spell(t.Elem())
	case *types.Slice:
		return "[]" + d.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), d.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", d.spell(t.Key()), d.spell(t.Elem()))
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + d.spell(t.Elem())
	case *types.Struct:
		return "struct{" + strings.Join(d.fields(t), "; ") + "}"
	case *types.Interface:
		var methods []string
		for m := range t.Methods() {
			methods = append(methods, m.Name()+" "+d.spell(m.Type()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	case *types.Signature:
		return strings.TrimSuffix("func"+d.tuple(t.Params(), t.Variadic())+" "+d.tuple(t.Results(), false), " ()")
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (d *describer) tuple(vars *types.Tuple, variadic bool) string {
	var parts []string
	for v := range vars.Variables() {
		parts = append(parts, d.spell(v.Type()))
	}
	if last := len(parts) - 1; variadic {
		parts[last] = "..." + strings.TrimPrefix(parts[last], "[]")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
