package render

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"bridgehead/sim"
)

func TestEveryIconIsItsOwn(t *testing.T) {
	seen := map[string]string{}
	for name := range strings.FieldsSeq(`energy tower crown shield target warning trophy broken-link
		emote-hello emote-laugh emote-wow emote-cry emote-angry emote-gg`) {
		img := Icon(name, 24)
		if img.Rect != image.Rect(0, 0, 24, 24) || seen[string(img.Pix)] != "" {
			t.Errorf("%s is %v, and the same as %q", name, img.Rect, seen[string(img.Pix)])
		}
		seen[string(img.Pix)] = name
	}
	if got := seen[string(Icon("no such icon", 24).Pix)]; got != "warning" {
		t.Errorf("an unknown icon is %q, want the warning", got)
	}
}

func TestUnknownArtGetsAPortraitOfItsClass(t *testing.T) {
	portrait := func(class sim.Class) []byte { return Portrait("no such art", class, 40, 48, DefaultPalette()[0]).Pix }
	if troop := portrait(sim.Troop); bytes.Equal(troop, portrait(sim.Building)) || bytes.Equal(troop, portrait(sim.Spell)) {
		t.Error("a building or a spell looks like a troop")
	}
}
