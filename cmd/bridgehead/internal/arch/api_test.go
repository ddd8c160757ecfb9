package arch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// api describes packages as they are now, and adds the released lines that still
// hold. The two can differ in spelling: where the release used a type that had no
// public name, a later build may give it one.
func api(pkgs []*types.Package, released []string) []string {
	wasNamed := func(path string) bool {
		return slices.ContainsFunc(released, func(line string) bool { return strings.HasPrefix(line, path+" type ") })
	}
	broken := without(released, exports(pkgs, wasNamed))
	return append(exports(pkgs, func(string) bool { return true }), without(released, broken)...)
}

func TestExportedNamesAreThePromisedOnes(t *testing.T) {
	var public []*types.Package
	for _, pkg := range load(t, packages.NeedTypes, "bridgehead/...") {
		if pkg.Name != "main" && !strings.Contains(pkg.PkgPath, "/internal/") {
			public = append(public, pkg.Types)
		}
	}
	promises := Promises{"testdata", "api.txt"}
	released, err := promises.Released()
	if err != nil {
		t.Fatal(err)
	}
	expectKept(t, promises, api(public, released))
}

// compile type-checks a package that imports nothing.
func compile(t *testing.T, source string) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "sample.go", "package sim\n"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("bridgehead/sim", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// An edit is a change to a sample's source, and the start of the released line that it breaks, if any.
type edit struct{ name, from, to, breaks string }

func (e edit) expect(t *testing.T, broken []string) {
	t.Helper()
	named := slices.ContainsFunc(broken, func(line string) bool { return strings.HasPrefix(line, e.breaks) })
	if named != (e.breaks != "") {
		t.Errorf("%s breaks %q", e.name, broken)
	}
}

func (e edit) apply(t *testing.T, source string) *types.Package {
	t.Helper()
	if !strings.Contains(source, e.from) {
		t.Fatalf("the sample has no %q", e.from)
	}
	return compile(t, strings.ReplaceAll(source, e.from, e.to))
}

func TestOnlyAChangeThatOutsidersCanNoticeBreaksTheAPI(t *testing.T) {
	const sample = `
		const (Win = iota; Draw)
		const RulesVersion = 2
		type Point struct{ X, Y int32 }
		func (Point) Len(scale int) int { return 0 }
		func Root(n int64) int32 { return 0 }
		type Bot interface{ Play() }
		type offer struct{ Serial int }; type Offer = offer
		type Journal struct{ Offer Offer; Logs [2]log }; type log struct{ Count int }`
	released := api([]*types.Package{compile(t, sample)}, nil)
	for _, e := range []edit{
		{"swapping constants", "Win = iota; Draw", "Draw = iota; Win", "sim.Draw const untyped int = 1"},
		{"a version that falls", "RulesVersion = 2", "RulesVersion = 1", "sim.RulesVersion const untyped int >= 2"},
		{"swapping fields", "X, Y int32", "Y, X int32", "sim.Point.X field 0"},
		{"inserting a field", "X, Y int32", "X, Z, Y int32", "sim.Point.Y field 1"},
		{"a field that cannot be compared", "X, Y int32", "X, Y int32; Trail []int", "sim.Point is comparable"},
		{"a narrower parameter", "n int64", "n int32", "sim.Root func(int64)"},
		{"a dropped function", "func Root", "func root", "sim.Root"},
		{"a pointer receiver", "(Point) Len", "(*Point) Len", "sim.Point.Len needs no pointer"},
		{"a wider interface", "Play()", "Play(); Stop()", "sim.Bot type"},
		{"a change behind an alias", "Serial int", "Serial string", "sim.Offer.Serial"},
		{"a change to a nameless type", "Count int", "Total int", "sim.Journal.Logs"},

		{"a version that rises", "RulesVersion = 2", "RulesVersion = 3", ""},
		{"appending a field", "X, Y int32", "X, Y, Z int32", ""},
		{"an unexported field", "X, Y int32", "X, z, Y int32", ""},
		{"renaming a parameter", "scale int", "factor int", ""},
		{"an alias becoming a type", "type offer struct{ Serial int }; type Offer = offer", "type Offer struct{ Serial int }", ""},
		{"a type becoming an alias", "type Point struct", "type Point = point; type point struct", ""},
		{"naming a nameless type", "log }; type log", "Log }; type Log", ""},
	} {
		e.expect(t, without(released, api([]*types.Package{e.apply(t, sample)}, released)))
	}
}
