package view

import (
	"image"
	"image/color"

	"bridgehead/game/internal/ui"
	"bridgehead/sim"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

var tileColours = [...]color.RGBA{
	sim.Grass: {0x8c, 0xa8, 0x54, 0xff}, sim.Bridge: {0xc8, 0x96, 0x58, 0xff},
	sim.Water: {0x58, 0xa4, 0xc8, 0xff}, sim.Rock: {0x7c, 0x78, 0x72, 0xff},
}

// Minimap draws a plan of a map.
func (p *Painter) Minimap(r ui.Rect, m *pack.Map) {
	p.Box(r, 6, ui.Well)
	r = r.Inset(4)
	if m.Arena == nil { // it is made from the match's seed
		p.Text(r, "?", ui.Heading.Centre().Sized(56).In(ui.Timber))
		return
	}
	p.Picture(r, "map "+m.Digest.String(), ui.White, func(w, h int) *image.RGBA {
		img := image.NewRGBA(image.Rect(0, 0, w, h))
		for i := range w * h {
			x, y := i%w*sim.Width/w, i/w*sim.Height/h
			c := tileColours[m.Arena.Tile(x, y)]
			c.G += uint8((x + y) % 2 * 5)
			img.SetRGBA(i%w, i/w, c)
		}
		return img
	})
	for i, pos := range m.Arena.Towers {
		size := r.W / sim.Width * 2.8
		if i == sim.KeepIndex {
			size = r.W / sim.Width * 3.6
		}
		for side, tower := range [2]fixed.Vec{pos, sim.Flip(pos)} {
			at := ui.Point{X: r.X + r.W*float64(tower.X)/float64(sim.Width*fixed.One), Y: r.Y + r.H*float64(tower.Y)/float64(sim.Height*fixed.One)}
			p.Box(at.Around(size, size), size/float64(2+3*side), p.Team(side))
		}
	}
}
