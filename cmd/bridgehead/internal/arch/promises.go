package arch

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var record = flag.Bool("record", false, "rewrite the lists of what has been added since the release")

// Promises is one list of things that outsiders rely on, a line for each. The
// release's lines are in Dir/released/Name, which no code writes. Those added
// since are in Dir/Name, which the -record flag rewrites.
type Promises struct{ Dir, Name string }

// Released returns the release's lines.
func (p Promises) Released() ([]string, error) {
	return readLines(filepath.Join(p.Dir, "released", p.Name))
}

// Check compares the lines that describe this build with the lists.
func (p Promises) Check(actual []string) []error { return p.check(actual, *record) }

func (p Promises) check(actual []string, record bool) (problems []error) {
	released, err := p.Released()
	if err != nil {
		return []error{err}
	}
	for _, line := range without(released, actual) {
		problems = append(problems, fmt.Errorf("%q was released, and is gone or changed; keep it, and add a new one beside it", line))
	}

	path, added := filepath.Join(p.Dir, p.Name), without(actual, released)
	if record && len(problems) == 0 {
		if err := os.WriteFile(path, []byte(strings.Join(append(added, ""), "\n")), 0o644); err != nil {
			return []error{err}
		}
	}
	recorded, err := readLines(path)
	if err != nil {
		return append(problems, err)
	}
	for _, line := range without(added, recorded) {
		problems = append(problems, fmt.Errorf("%q is new; take it back, or promise it with -record", line))
	}
	for _, line := range without(recorded, added) {
		problems = append(problems, fmt.Errorf("%q is gone or changed; it was never released, so -record may drop it", line))
	}
	return problems
}

func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' }), err
}

// without returns the lines that are not among the others, sorted and each once.
func without(lines, others []string) []string {
	sorted := slices.Compact(slices.Sorted(slices.Values(lines)))
	return slices.DeleteFunc(sorted, func(line string) bool { return slices.Contains(others, line) })
}
