package paint

import "image/color"

// A Dye replaces the placeholder colours of a drawing, keyed as 0xRRGGBB.
type Dye map[uint32]color.RGBA

// TeamDye turns the three placeholder blues into tones of a team's colour.
func TeamDye(team color.RGBA) Dye {
	return Dye{0x3d8bfd: team, 0x2456b0: Mix(team, Dusk, 0.38), 0x9cc6ff: Mix(team, Sunlight, 0.5)}
}

// Apply returns the opaque colour that c is painted in.
func (d Dye) Apply(c color.RGBA) color.RGBA {
	key := uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)
	if dyed, ok := d[key]; ok {
		return dyed
	}
	return Hex(key)
}

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) color.RGBA {
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// Mix returns the opaque colour a share t of the way from one to another.
func Mix(from, to color.RGBA, t float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 0xff}
}
