package figure

import "image/color"

// Team is 0 or 1, and picks a colour from the Palette.
type Team int

// Palette holds the main colour of each team. Shades are derived from it.
type Palette [2]color.RGBA

// DefaultPalette returns blue and orange.
func DefaultPalette() Palette {
	return Palette{{0x3d, 0x8b, 0xfd, 0xff}, {0xff, 0x7a, 0x1a, 0xff}}
}

// The placeholders are blues, so that a drawing looks right in an SVG editor.
var (
	teamMain  = color.RGBA{0x3d, 0x8b, 0xfd, 0xff}
	teamShade = color.RGBA{0x24, 0x56, 0xb0, 0xff}
	teamTint  = color.RGBA{0x9c, 0xc6, 0xff, 0xff}
)

var (
	ink      = color.RGBA{0x2b, 0x1b, 0x1c, 0xff}
	dusk     = color.RGBA{0x3a, 0x1c, 0x48, 0xff}
	sunlight = color.RGBA{0xff, 0xfa, 0xe0, 0xff}
)

// dye replaces a placeholder with the matching tone of the team's colour.
func dye(c, team color.RGBA) color.RGBA {
	team.A = 0xff
	switch c {
	case teamMain:
		return team
	case teamShade:
		return mix(team, dusk, 0.38)
	case teamTint:
		return mix(team, sunlight, 0.5)
	}
	return c
}

func mix(from, to color.RGBA, t float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(lerp(float64(a), float64(b), t) + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), channel(from.A, to.A)}
}
