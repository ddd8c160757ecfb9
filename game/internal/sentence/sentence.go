// Package sentence turns errors into text for a player.
package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Of writes an error as a sentence.
func Of(err error) string {
	text := err.Error()
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); !strings.Contains(word, ".") { // a file's name keeps its case
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
