package texture

import (
	"image/color"
	"os"
	"testing"

	"bridgehead/render/internal/display"
)

func TestMain(m *testing.M) { os.Exit(display.Run(m)) }

func TestAReleasedPageComesBackClearAndOnlyAFewAreKept(t *testing.T) {
	display.InFrame(t, func() {
		oldest, small, used := NewPage(64), NewPage(32), NewPage(64)
		used.Fill(color.White)
		Release(oldest)
		Release(small)
		Release(used)
		if page := NewPage(64); page != used || page.At(63, 63) != (color.RGBA{}) {
			t.Errorf("the page is the one released: %v, and its corner is %v", page == used, page.At(63, 63))
		}
		if page := NewPage(64); page == oldest || page == small {
			t.Error("a page too many was kept, or one of another size was given out")
		}
	})
}
