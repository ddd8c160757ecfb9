// Package doc reads TOML into a tree whose every value knows its line, and
// hands the values out as range-checked integers. Decimals are converted
// exactly, never through a float, so a file compiles alike on every machine.
package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxDepth bounds the nesting of tables and arrays. Real files reach 4.
const maxDepth = 8

// Value is a TOML value: a scalar, an array or a table.
type Value struct {
	file    *File
	path    string
	line    int
	kind    unstable.Kind
	text    string
	items   []*Value
	fields  map[string]*Value
	asked   []string // the keys that the reader knows here
	defined bool     // by a header of its own, or inline
}

// Parse reads a document. Problems, here and in later reading, collect in the File.
func Parse(text string) (*File, *Value) {
	p := parser{file: new(File)}
	root := &Value{file: p.file, line: 1, kind: unstable.Table}
	p.Reset([]byte(text))
	for i := range len(text) {
		if text[i] == '\n' {
			p.newlines = append(p.newlines, i)
		}
	}
	for current := root; p.NextExpression() && !p.file.Failed(); {
		switch e := p.Expression(); e.Kind {
		case unstable.KeyValue:
			p.assign(current, e, 0)
		default:
			current = p.header(root, e)
		}
	}
	if syntax := new(unstable.ParserError); errors.As(p.Error(), &syntax) {
		p.file.add(p.lineOf(p.Range(syntax.Highlight)), "this is not valid TOML: "+printable(syntax.Message))
	}
	return p.file, root
}

type parser struct {
	unstable.Parser
	file     *File
	newlines []int
}

func (p *parser) lineOf(r unstable.Range) int {
	before, _ := slices.BinarySearch(p.newlines, int(r.Offset))
	return before + 1
}

// descend follows a dotted key from a table, making tables on the way, and
// returns the value at its end, which is new if its kind is Invalid.
func (p *parser) descend(v *Value, keys unstable.Iterator) *Value {
	for keys.Next() {
		key, line := string(keys.Node().Data), p.lineOf(keys.Node().Raw)
		if v.kind == unstable.Array && len(v.items) > 0 && !v.defined {
			v = v.items[len(v.items)-1]
		}
		if v.kind == unstable.Invalid {
			v.kind = unstable.Table
		}
		if v.kind != unstable.Table || strings.Count(v.path, ".") >= maxDepth {
			p.file.add(line, fmt.Sprintf("%s cannot hold further keys", v.path))
			return &Value{file: p.file}
		}
		if v.fields == nil {
			v.fields = map[string]*Value{}
		}
		if v.fields[key] == nil {
			v.fields[key] = &Value{file: p.file, path: v.child(key), line: line}
		}
		v = v.fields[key]
	}
	return v
}

func (p *parser) keyLine(e *unstable.Node) int {
	keys := e.Key()
	keys.Next()
	return p.lineOf(keys.Node().Raw)
}

func (p *parser) header(root *Value, e *unstable.Node) *Value {
	v, line := p.descend(root, e.Key()), p.keyLine(e)
	switch {
	case v.defined:
	case e.Kind == unstable.Table && (v.kind == unstable.Invalid || v.kind == unstable.Table):
		v.kind, v.defined, v.line = unstable.Table, true, line
		return v
	case e.Kind == unstable.ArrayTable && (v.kind == unstable.Invalid || v.kind == unstable.Array):
		v.kind = unstable.Array
		v.items = append(v.items, &Value{file: p.file, path: v.path, line: line, kind: unstable.Table})
		return v.items[len(v.items)-1]
	}
	p.file.add(line, fmt.Sprintf("%s is already defined on line %d", v.path, v.line))
	return v
}

func (p *parser) assign(table *Value, e *unstable.Node, depth int) {
	v := p.descend(table, e.Key())
	if v.kind != unstable.Invalid {
		p.file.add(p.keyLine(e), fmt.Sprintf("%s is already defined on line %d", v.path, v.line))
		return
	}
	p.fill(v, e.Value(), depth)
}

func (p *parser) fill(v *Value, n *unstable.Node, depth int) {
	if depth > maxDepth {
		p.file.add(v.line, fmt.Sprintf("values are nested more than %d deep", maxDepth))
		return
	}
	v.kind, v.defined = n.Kind, true
	switch children := n.Children(); n.Kind {
	case unstable.InlineTable:
		v.kind = unstable.Table
		for children.Next() {
			p.assign(v, children.Node(), depth+1)
		}
	case unstable.Array:
		for children.Next() {
			item := &Value{file: p.file, path: v.path, line: v.line}
			if raw := children.Node().Raw; raw.Length > 0 {
				item.line = p.lineOf(raw)
			}
			p.fill(item, children.Node(), depth+1)
			v.items = append(v.items, item)
		}
	default:
		v.text = string(n.Data)
	}
}

func (v *Value) child(key string) string {
	if v.path == "" {
		return printable(key)
	}
	return v.path + "." + printable(key)
}
