package arch

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var record = flag.Bool("record", false, "add new exported names to "+apiFile)

// apiFile lists every exported name outside internal/. Each is a promise, so
// one is added on purpose and none is ever changed or taken away.
const apiFile = "testdata/api.txt"

func exports(pkg *types.Package) (lines []string) {
	show := func(t types.Type) string { return types.TypeString(unnamed(t), (*types.Package).Name) }
	add := func(name, what string) {
		lines = append(lines, strings.TrimPrefix(pkg.Path(), "bridgehead/")+"."+name+" "+what)
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		if _, isType := obj.(*types.TypeName); !isType {
			add(name, show(obj.Type()))
			continue
		}
		if s, ok := obj.Type().Underlying().(*types.Struct); ok {
			add(name, "struct")
			for i := range s.NumFields() {
				if f := s.Field(i); f.Exported() {
					add(name+"."+f.Name(), strings.TrimSpace(show(f.Type())+" "+s.Tag(i)))
				}
			}
		} else {
			add(name, show(obj.Type().Underlying()))
		}
		for m := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
			// A method promoted from an exported field is listed with that field's type.
			if s, ok := obj.Type().Underlying().(*types.Struct); m.Obj().Exported() && (!ok || len(m.Index()) == 1 || !s.Field(m.Index()[0]).Exported()) {
				add(name+"."+m.Obj().Name(), show(m.Type()))
			}
		}
	}
	return lines
}

// unnamed drops the names of a function's parameters, which are no promise.
func unnamed(t types.Type) types.Type {
	sig, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(sig.Params()), strip(sig.Results()), sig.Variadic())
}

func compareAPI(promised, actual []string) (problems []string) {
	for _, line := range promised {
		if !slices.Contains(actual, line) {
			problems = append(problems, fmt.Sprintf("%q is gone or changed; keep it, and add a new name beside it", line))
		}
	}
	for _, line := range actual {
		if !slices.Contains(promised, line) {
			problems = append(problems, fmt.Sprintf("%q is new; unexport it, or promise it with -record", line))
		}
	}
	return problems
}

func TestExportedNamesAreThePromisedOnes(t *testing.T) {
	var actual []string
	for _, pkg := range load(t, packages.NeedTypes, "bridgehead/...") {
		if pkg.Name != "main" && !strings.Contains(pkg.PkgPath, "/internal/") {
			actual = append(actual, exports(pkg.Types)...)
		}
	}
	data, err := os.ReadFile(apiFile)
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	if *record {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, actual))))
		err = os.WriteFile(apiFile, []byte(strings.Join(promised, "\n")+"\n"), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range compareAPI(promised, actual) {
		t.Error(problem)
	}
}

func TestAChangedSignatureBreaksThePromise(t *testing.T) {
	actual := exports(load(t, packages.NeedTypes, "bridgehead/sim/fixed")[0].Types)
	promised := slices.Clone(actual)
	promised[slices.Index(actual, "sim/fixed.Sqrt func(int64) fixed.Num")] = "sim/fixed.Sqrt func(int32) fixed.Num"
	if got := compareAPI(promised, actual); len(got) != 2 || !strings.Contains(got[0], "gone or changed") || !strings.Contains(got[1], "is new") {
		t.Errorf("the problems are %q", got)
	}
}
