package sprite

import "image/color"

// A Colour multiplies what is drawn. It is premultiplied, and may exceed 1 to brighten.
type Colour struct{ R, G, B, A float32 }

// Plain leaves a drawing as it is.
var Plain = Colour{1, 1, 1, 1}

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Colour {
	return Of(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
}

// Of converts a colour.
func Of(c color.RGBA) Colour {
	return Colour{float32(c.R) / 0xff, float32(c.G) / 0xff, float32(c.B) / 0xff, float32(c.A) / 0xff}
}

// Fade multiplies the opacity by a share, which it holds between 0 and 1.
func (c Colour) Fade(share float64) Colour {
	s := float32(max(0, min(share, 1)))
	return Colour{c.R * s, c.G * s, c.B * s, c.A * s}
}

// Towards returns the colour a share of the way to another.
func (c Colour) Towards(to Colour, share float64) Colour {
	s := float32(share)
	return Colour{c.R + (to.R-c.R)*s, c.G + (to.G-c.G)*s, c.B + (to.B-c.B)*s, c.A + (to.A-c.A)*s}
}
