package doc

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// maxProblems bounds how many problems one file reports.
const maxProblems = 20

// Problem is one thing wrong with a file.
type Problem struct {
	Line  int
	Cause string
}

// File collects the problems of one document.
type File struct{ problems []Problem }

func (f *File) add(line int, cause string) {
	if p := (Problem{line, cause}); len(f.problems) < maxProblems && !slices.Contains(f.problems, p) {
		f.problems = append(f.problems, p)
	}
}

// Failed reports whether anything is wrong so far.
func (f *File) Failed() bool { return len(f.problems) > 0 }

// Problems returns what is wrong, in order of line.
func (f *File) Problems() []Problem {
	slices.SortStableFunc(f.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return f.problems
}

// Fail records a problem with the value.
func (v *Value) Fail(cause string) { v.FailBelow(0, cause) }

// FailBelow records a problem some lines into a value that spans several.
func (v *Value) FailBelow(lines int, cause string) {
	v.file.add(v.line+lines, strings.TrimSpace(v.path+" "+cause))
}

// printable keeps text from a file from acting on a terminal or running on.
func printable(s string) string {
	const limit = 120
	runes := []rune(s)
	for i, r := range runes {
		if !unicode.IsGraphic(r) && r != 0x200c && r != 0x200d { // some scripts and emoji need the joiners
			runes[i] = '?'
		}
	}
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}
