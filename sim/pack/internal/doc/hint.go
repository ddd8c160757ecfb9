package doc

import (
	"fmt"
	"strings"
	"unicode"
)

// Fold reduces a name to what counts when it is typed: letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Hint ends a sentence about an unknown name with the nearest known one or, if
// none is near, with the choices.
func Hint(name string, known []string) string {
	typed := []rune(Fold(printable(name)))
	best, least := "", len(typed)/3+2
	for _, k := range known {
		if d := distance(typed, []rune(Fold(k))); d < least {
			best, least = k, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("; did you mean %q?", best)
	case len(known) == 0:
		return ""
	}
	return "; the choices are " + strings.Join(known, ", ")
}

// distance counts the edits that turn a into b.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			change := diagonal
			if a[i] != b[j] {
				change++
			}
			diagonal, row[j+1] = row[j+1], min(change, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
