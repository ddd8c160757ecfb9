package ui

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestEditingALine(t *testing.T) {
	u, e := New(), &editor{text: []rune("Åsa"), cursor: 3, anchor: 3}
	for _, step := range []struct {
		in   Input
		want string
	}{
		{Input{Keys: []ebiten.Key{ebiten.KeyHome}, Chars: []rune("林 ")}, "林 Åsa"},
		{Input{Keys: []ebiten.Key{ebiten.KeyDelete}}, "林 sa"},
		{Input{Keys: []ebiten.Key{ebiten.KeyArrowLeft}, Shift: true, Chars: []rune("\x1b-\u202e")}, "林-sa"},
		{Input{Keys: []ebiten.Key{ebiten.KeyEnd}, Shift: true}, "林-sa"},
		{Input{Keys: []ebiten.Key{ebiten.KeyBackspace}}, "林-"},
		{Input{Chars: []rune("a\nbcdefghij")}, "林-a bcde"},
		{Input{Keys: []ebiten.Key{ebiten.KeyA}, Control: true, Chars: []rune("x")}, "x"},
	} {
		u.In = step.in
		if u.typeInto(e, Field{Limit: 8}); string(e.text) != step.want {
			t.Fatalf("got %q, want %q", string(e.text), step.want)
		}
	}
}

func TestNoTextOutgrowsItsPlace(t *testing.T) {
	u := New()
	for _, scale := range []float64{0.75, 1, 3} {
		u.scale = scale
		for _, text := range []string{strings.Repeat("W", 32), strings.Repeat("é\u0301", 40), strings.Repeat("林", 32), "/a/" + strings.Repeat("very-long-path/", 20)} {
			for _, line := range append(u.Wrap(text, 120, Body), u.fit(text, 120, Body)) {
				if w := u.Width(line, Body); w > 120 || line == "" {
					t.Errorf("%q is %v wide at scale %v", line, w, u.scale)
				}
			}
		}
	}
}
