package figure

import (
	"image"
	"image/color"
	"image/draw"
)

// margin is the clear border round a sprite, which keeps the linear filter
// from reading its neighbours and from cutting its edge short.
const margin = 2

// texelsPerTile oversamples small figures. Parts turn and sit between pixels,
// which would blur a sprite drawn at its own size; above twice its size the
// linear filter would start to skip texels.
func texelsPerTile(pixelsPerTile float64) float64 {
	const plenty = 64 // at which every figure still fits the smaller page
	return max(pixelsPerTile, min(2*pixelsPerTile, plenty))
}

// rasterise returns a sprite of each part of d, then one of the whole figure
// at rest. Their bounds are in texels from the feet.
func rasterise(d *drawing, texelsPerUnit float64, team color.RGBA) []*image.RGBA {
	view := placement(texelsPerUnit, 0, 0)
	whole := image.NewRGBA(d.bounds.pixels(view).Inset(-margin))
	p := newPainter(nil, view, team)
	sprites := make([]*image.RGBA, 0, len(d.parts)+1)
	for i := range d.parts {
		part := &d.parts[i]
		p.dst = image.NewRGBA(part.bounds.pixels(view).Inset(-margin))
		p.part(part)
		sprites = append(sprites, p.dst)
		if part.role.shown != whileSpinning {
			draw.Draw(whole, p.dst.Rect, p.dst, p.dst.Rect.Min, draw.Over)
		}
	}
	return append(sprites, whole)
}
