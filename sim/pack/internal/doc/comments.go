package doc

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// WithoutComments blanks a document's comments, but for those inside arrays. Every line keeps its number.
func WithoutComments(text string) string {
	p := unstable.Parser{KeepComments: true}
	p.Reset([]byte(text))
	var out strings.Builder
	copied := 0
	for p.NextExpression() {
		for n := p.Expression(); n.Valid(); n = n.Next() {
			if n.Kind == unstable.Comment {
				out.WriteString(text[copied:n.Raw.Offset])
				copied = int(n.Raw.Offset + n.Raw.Length)
			}
		}
	}
	return out.String() + text[copied:]
}
