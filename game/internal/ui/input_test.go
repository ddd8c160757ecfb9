package ui

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestFractionsOfAWheelsNotchAddUp(t *testing.T) {
	u, screen, page := New(), ebiten.NewImage(1280, 720), 0
	for _, c := range []struct {
		wheel        float64
		frames, want int
	}{{-1, 2, 2}, {-0.125, 7, 2}, {-0.125, 10, 4}, {0.25, 3, 4}, {0.25, 1, 3}, {-3, 1, 6}} {
		for range c.frames {
			u.In.Wheel = c.wheel
			u.Begin(screen, 100)
			u.Pager(Rect{W: 170, H: 36}, &page, 100, 5)
			u.End()
		}
		if page != c.want {
			t.Fatalf("%d frames of %v led to page %d, not %d", c.frames, c.wheel, page, c.want)
		}
	}
}
