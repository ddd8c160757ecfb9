package paste

import "strings"

// WithoutFences returns a file's text without the ``` lines that a chat's code block
// puts around it, if it has them. Every other line keeps its number.
func WithoutFences(text string) string {
	const fence = "```"
	trimmed := strings.TrimSpace(text)
	opening, _, manyLines := strings.Cut(trimmed, "\n")
	if !strings.HasPrefix(trimmed, fence) || !strings.HasSuffix(trimmed, fence) || !manyLines {
		return text
	}
	return strings.Replace(text[:strings.LastIndex(text, fence)], opening, "", 1)
}
