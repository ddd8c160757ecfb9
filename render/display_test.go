package render

import (
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/render/internal/display"
)

func TestMain(m *testing.M) { os.Exit(display.Run(m)) }

// capture returns what paint draws on a clear image.
func capture(t testing.TB, size image.Point, paint func(dst *ebiten.Image)) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rectangle{Max: size})
	display.InFrame(t, func() {
		dst := ebiten.NewImageWithOptions(img.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		defer dst.Deallocate()
		paint(dst)
		dst.ReadPixels(img.Pix)
	})
	return img
}

// differing counts the pixels of an area that are not the same in two pictures.
func differing(a, b *image.RGBA, area image.Rectangle) (pixels int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				pixels++
			}
		}
	}
	return pixels
}
