package figure

import (
	"image/color"

	"bridgehead/render/internal/paint"
)

// Team is 0 or 1, and picks a colour from the Palette.
type Team int

// Palette holds the main colour of each team. Shades are derived from it.
type Palette [2]color.RGBA

// DefaultPalette returns blue and orange.
func DefaultPalette() Palette {
	return Palette{{0x3d, 0x8b, 0xfd, 0xff}, {0xff, 0x7a, 0x1a, 0xff}}
}

var ink = paint.Hex(0x2b1b1c)
