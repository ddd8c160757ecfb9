package figure

import (
	"image"
	"image/color"
	"maps"
	"os"
	"slices"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"bridgehead/render/internal/display"
)

var grass = color.RGBA{0x86, 0xa5, 0x55, 0xff}

func (c catalogue) ids() []string { return slices.Sorted(maps.Keys(c)) }

// A puppet is the CPU's stand-in for Atlas: the same sprites, layout and filter.
type puppet struct {
	drawing       *drawing
	sprites       []*image.RGBA
	pixelsPerTile float64
}

func newPuppet(art string, pixelsPerTile float64, team Team) puppet {
	d := figures[art]()
	return puppet{d, rasterise(d, d.scale(texelsPerTile(pixelsPerTile)), DefaultPalette()[team]), pixelsPerTile}
}

func (p puppet) draw(dst *image.RGBA, x, y float64, s stance) {
	var l layout
	p.drawing.arrange(s, placement(p.drawing.scale(p.pixelsPerTile), x, y), &l)
	texel := placement(1/p.drawing.scale(texelsPerTile(p.pixelsPerTile)), 0, 0)
	for i, sprite := range p.sprites[:len(p.drawing.parts)] {
		if m := l.place[i].Mult(texel); !l.hidden[i] {
			draw.ApproxBiLinear.Transform(dst, f64.Aff3{m.A, m.C, m.E, m.B, m.D, m.F}, sprite, sprite.Rect, draw.Over, nil)
		}
	}
}

func lawn(w, h int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	draw.Draw(img, img.Rect, image.NewUniform(grass), image.Point{}, draw.Src)
	return img
}

func lineUp(pixelsPerTile float64, columns int, teams ...Team) *image.RGBA {
	ids := figures.ids()
	cell := 2.8 * pixelsPerTile
	rows := (len(ids) + columns - 1) / columns
	img := lawn(int(cell)*columns, int(cell)*rows*len(teams))
	for i, art := range ids {
		for j, team := range teams {
			x, y := float64(i%columns)+0.5, float64(i/columns*len(teams)+j)+0.93
			newPuppet(art, pixelsPerTile, team).draw(img, x*cell, y*cell, stance{})
		}
	}
	return img
}

func filmStrips(ids []string) *image.RGBA {
	frames := []stance{
		{action: Idle}, {action: Walk, phase: 0.25}, {action: Walk, phase: 0.5}, {action: Walk, phase: 0.75},
		{action: WindUp, phase: 1}, {action: Strike, phase: 0.25}, {action: Strike, phase: 0.65},
		{action: Charge, phase: 0.25}, {action: Leap, phase: 0.3},
		{action: Stunned, unshielded: true}, {action: Fall, phase: 0.6},
	}
	const pixelsPerTile, width, height = 42, 130, 112
	img := lawn(width*len(frames), height*len(ids))
	for row, art := range ids {
		p := newPuppet(art, pixelsPerTile, Team(row%2))
		for column, s := range frames {
			p.draw(img, (float64(column)+0.5)*width, (float64(row)+0.92)*height, s)
		}
	}
	return img
}

func gallery(side, columns int) *image.RGBA {
	ids := append(figures.ids(), spells.ids()...)
	cell := side + 6
	img := lawn(cell*columns, cell*(len(ids)/columns+1))
	slot := func(i int) image.Rectangle {
		return image.Rect(3, 3, 3+side, 3+side).Add(image.Pt(i%columns, i/columns).Mul(cell))
	}
	for i, art := range ids {
		draw.Draw(img, slot(i), Portrait(art, side, side, DefaultPalette()[0]), image.Point{}, draw.Src)
	}
	for i, size := range []int{side, 32, 16} {
		draw.Draw(img, slot(len(ids)+i), Icon(size), image.Point{}, draw.Over)
	}
	return img
}

func TestContactSheets(t *testing.T) {
	if os.Getenv("BRIDGEHEAD_SHOTS") == "" {
		t.Skip("set BRIDGEHEAD_SHOTS to a folder to get the contact sheets")
	}
	display.Screenshot(t, "figures-playing-size", lineUp(30, 10, 0, 1))
	display.Screenshot(t, "figures-enlarged", lineUp(90, 8, 0))
	ids := figures.ids()
	display.Screenshot(t, "figures-poses-1", filmStrips(ids[:len(ids)/2]))
	display.Screenshot(t, "figures-poses-2", filmStrips(ids[len(ids)/2:]))
	display.Screenshot(t, "portraits-playing-size", gallery(84, 10))
	display.Screenshot(t, "portraits-enlarged", gallery(220, 8))
}
