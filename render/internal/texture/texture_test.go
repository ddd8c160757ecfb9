package texture

import (
	"image"
	"image/color"
	"os"
	"testing"

	"bridgehead/render/internal/display"
)

func TestMain(m *testing.M) { os.Exit(display.Run(m)) }

func TestAReleasedTextureComesBackClearAndOnlyAFewAreKept(t *testing.T) {
	display.InFrame(t, func() {
		size := image.Pt(64, 64)
		oldest, small, used := New(size), New(size.Div(2)), New(size)
		used.Fill(color.White)
		Release(oldest)
		Release(small)
		Release(used)
		Release(New(size.Div(4)))
		if page := New(size); page != used || page.At(63, 63) != (color.RGBA{}) {
			t.Errorf("the page is the one released: %v, and its corner is %v", page == used, page.At(63, 63))
		}
		if page := New(size); page == oldest || page == small {
			t.Error("a page too many was kept, or one of another size was given out")
		}
	})
}
