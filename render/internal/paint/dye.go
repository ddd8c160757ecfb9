package paint

import "image/color"

// A Dye replaces the placeholder colours of a drawing, keyed as 0xRRGGBB.
type Dye map[uint32]color.RGBA

// The light and the shade of every solid.
var (
	dusk     = Hex(0x3a1c48)
	sunlight = Hex(0xfffae0)
)

// TeamDye turns the three placeholder blues into tones of a team's colour.
func TeamDye(team color.RGBA) Dye {
	return Dye{0x3d8bfd: team, 0x2456b0: Mix(team, dusk, 0.38), 0x9cc6ff: Mix(team, sunlight, 0.5)}
}

func (d Dye) apply(c color.NRGBA) color.RGBA {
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
func Mix(from, to color.RGBA, t float32) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*t + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 0xff}
}
