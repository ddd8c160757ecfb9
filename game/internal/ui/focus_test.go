package ui

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// grid is a screen of two rows of two widgets, which prefers the last.
type grid struct{ *UI }

var gridIDs = []string{"top left", "top right", "bottom left", "bottom right"}

func gridCell(i int) Rect { return Rect{float64(i%2) * 100, float64(i/2) * 50, 90, 40} }

// frame runs one frame on some input, and returns the widget that was used, if any.
func (g grid) frame(in Input, covered bool) (used string) {
	g.In = in
	g.focus.begin()
	g.Under(covered, func() {
		g.Prefer("bottom right")
		for i, id := range gridIDs {
			if g.Interact(id, gridCell(i)).Used {
				used = id
			}
		}
	})
	g.End()
	return used
}

func press(keys ...ebiten.Key) Input { return Input{Keys: keys} }

func TestTheKeyboardReachesEveryWidget(t *testing.T) {
	g := grid{New()}
	for _, step := range []struct {
		in   Input
		want string
	}{
		{Input{}, "bottom right"},
		{press(ebiten.KeyArrowUp), "top right"},
		{press(ebiten.KeyArrowUp), "top right"},
		{press(ebiten.KeyArrowLeft), "top left"},
		{Input{Keys: []ebiten.Key{ebiten.KeyTab}, Shift: true}, "bottom right"},
		{press(ebiten.KeyTab), "top left"},
		{press(ebiten.KeyArrowDown), "bottom left"},
	} {
		g.frame(step.in, false)
		if used := g.frame(press(ebiten.KeyEnter), false); used != step.want {
			t.Fatalf("Enter used %q, want %q", used, step.want)
		}
	}
}

func TestAClickCountsOnlyIfItEndsWhereItBegan(t *testing.T) {
	g := grid{New()}
	for to, want := range []string{"top left", ""} {
		g.frame(Input{Mouse: gridCell(0).Middle(), Pressed: true, Down: true}, false)
		if used := g.frame(Input{Mouse: gridCell(to).Middle(), Released: true}, false); used != want {
			t.Errorf("letting go over %s used %q", gridIDs[to], used)
		}
	}
}

func TestACoveredScreenTakesNoInputAndIsNotInTheOutline(t *testing.T) {
	g := grid{New()}
	for covered, want := range map[bool][]string{false: gridIDs, true: nil} {
		var outline Outline
		g.Record(&outline)
		used := g.frame(Input{Mouse: gridCell(1).Middle(), Pressed: true, Released: true}, covered)
		var ids []string
		for _, c := range outline.Controls {
			ids = append(ids, c.ID)
		}
		if (used == "") != covered || !slices.Equal(ids, want) {
			t.Errorf("covered %v: %q was used, and the outline has %q", covered, used, ids)
		}
	}
}
