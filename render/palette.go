package render

import "bridgehead/render/internal/figure"

// Palette holds the colour of each team. Index 0 is always the viewer.
type Palette = figure.Palette

// NamedPalette is a choice to offer in the settings.
type NamedPalette struct {
	Name    string
	Colours Palette
}

// DefaultPalette returns blue and orange.
func DefaultPalette() Palette { return figure.DefaultPalette() }

// Palettes returns the default, then two for colour-blind players whose teams
// differ widely in lightness as well as in hue.
func Palettes() []NamedPalette {
	return []NamedPalette{
		{"Blue and orange", DefaultPalette()},
		{"Blue and yellow", Palette{{0x2a, 0x62, 0xe8, 0xff}, {0xff, 0xd9, 0x2e, 0xff}}},
		{"Ice and crimson", Palette{{0x9a, 0xec, 0xf5, 0xff}, {0xd4, 0x1f, 0x45, 0xff}}},
	}
}
