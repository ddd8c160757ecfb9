package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/render/internal/terrain"
	"bridgehead/render/internal/texture"
)

// A backdrop is the terrain at the size of the view.
type backdrop struct {
	image   *ebiten.Image
	ripples []terrain.Ripple
}

func (b *backdrop) dispose() {
	if b.image != nil {
		texture.Release(b.image)
	}
	*b = backdrop{}
}

// bleed is how many pixels the backdrop extends past the view, for a shake to uncover.
func (f *Field) bleed() int { return int(math.Ceil(f.camera.tile * 0.16)) }

const shakeSeconds = 0.55

func (f *Field) shakeOffset() image.Point {
	if f.view.ReducedMotion {
		return image.Point{}
	}
	reach := float64(f.bleed()) * f.shake / shakeSeconds
	return image.Pt(int(reach*math.Sin(f.shake*71)), int(reach*math.Cos(f.shake*53)))
}

func (f *Field) drawBackdrop(dst *ebiten.Image, steady camera, shakeOffset image.Point) {
	area := f.view.Bounds.Inset(-f.bleed())
	if f.backdrop.image == nil {
		picture, ripples := terrain.Paint(f.stage.Rules.Arena, f.stage.Look, terrain.Frame{
			Size: area.Size(), X: steady.x - float64(area.Min.X), Y: steady.y - float64(area.Min.Y), Tile: steady.tile, Slant: slant,
		})
		f.backdrop = backdrop{texture.New(picture.Rect.Size()), ripples}
		f.backdrop.image.WritePixels(picture.Pix)
	}
	var place ebiten.GeoM
	place.Translate(float64(area.Min.X+shakeOffset.X), float64(area.Min.Y+shakeOffset.Y))
	Copy(dst, f.backdrop.image, place)

	for _, r := range f.backdrop.ripples {
		t := cycle(f.idleClock()*0.45 + r.Phase)
		swell := math.Sin(math.Pi * t)
		f.put("effects/ripple", spot{r.X, r.Y + (2*t-1)*terrain.RippleReach}, 0, 0.55+0.35*swell, white.Fade(0.6*swell))
	}
}
