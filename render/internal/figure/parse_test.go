package figure

import (
	"strings"
	"testing"
)

func TestBadDrawingsAreRefused(t *testing.T) {
	const dot = `<circle r="5"/>`
	for _, c := range []struct{ content, want string }{
		{``, "0 parts"},
		{strings.Repeat(dot, maxParts+1), "17 parts"},
		{`<g id="a"/>`, "empty"},
		{`<text/>`, "not supported"},
		{`<g data-role="fin">` + dot + `</g>`, "data-role"},
		{`<g data-pivot="1">` + dot + `</g>`, "data-pivot"},
		{`<g id="a" data-role="ammo" data-on="a">` + dot + `</g>`, "cannot be on"},
		{`<circle r="NaN"/>`, "bad r"},
		{`<circle r="5" fill="tomato"/>`, "bad fill"},
		{`<circle r="5" class="mark"/>`, "no shape before"},
		{`<circle r="5" transform="skewX(3)"/>`, "bad transform"},
		{`<path d="M1"/>`, "bad d"},
	} {
		_, err := parseDrawing([]byte(`<svg data-portrait="0 0 10">` + c.content + `</svg>`))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.content, err, c.want)
		}
	}
}
