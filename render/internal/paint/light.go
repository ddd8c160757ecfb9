package paint

import (
	"image"
	"image/color"
)

// Contour is how much heavier the line round a whole drawing is than those inside it.
const Contour = 1.6

// Blend paints a colour through a mask, at an opacity of up to 255.
func Blend(dst *image.RGBA, mask *image.Alpha, c color.RGBA, opacity uint32) {
	area := mask.Rect.Intersect(dst.Rect)
	source := [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B), 0xff}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X, y):][:area.Dx()] {
			if coverage == 0 {
				continue
			}
			alpha := uint32(coverage) * opacity / 0xff
			for i, v := range source {
				row[4*x+i] = uint8((v*alpha + uint32(row[4*x+i])*(0xff-alpha) + 0x7f) / 0xff)
			}
		}
	}
}

// Uncovered overwrites cut with what it leaves of whole.
func Uncovered(whole, cut *image.Alpha) *image.Alpha {
	for i, v := range whole.Pix {
		cut.Pix[i] = v - min(v, cut.Pix[i])
	}
	return cut
}

// The light and the shade of every solid.
var (
	Dusk     = Hex(0x3a1c48)
	Sunlight = Hex(0xfffae0)
)
