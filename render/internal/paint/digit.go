package paint

import (
	"fmt"
	"strings"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The size of a Digit, in tiles. Go Bold gives all ten one width.
const (
	DigitWidth  = 0.56
	digitHeight = 0.72
)

// Digit returns 0 to 9 in Go Bold, white with an outline, centred on the origin.
// As sprites, numbers share a draw call with the bars they label.
func Digit(digit int) *Drawing {
	segments, err := glyph(rune('0' + digit))
	if err != nil {
		panic(fmt.Sprintf("paint: %v", err))
	}
	var path strings.Builder
	for _, s := range segments {
		op := glyphOps[s.Op]
		if s.Op == sfnt.SegmentOpMoveTo && path.Len() > 0 {
			path.WriteString("Z")
		}
		path.WriteString(op.letter)
		for _, p := range s.Args[:op.points] {
			fmt.Fprintf(&path, "%.2f %.2f ", float64(p.X)/64-DigitWidth*UnitsPerTile/2, float64(p.Y)/64+digitHeight*UnitsPerTile/2)
		}
	}
	// The white stroke makes the font heavier, to match the drawings.
	return MustParse(fmt.Appendf(nil, `<svg fill="none" stroke-linejoin="round">
		<path d="%[1]sZ" stroke="#2b1b1c" stroke-width="30"/>
		<path d="%[1]sZ" stroke="#ffffff" stroke-width="5"/>
		<path d="%[1]sZ" fill="#ffffff"/></svg>`, &path))
}

var glyphOps = [...]struct {
	letter string
	points int
}{
	sfnt.SegmentOpMoveTo: {"M", 1},
	sfnt.SegmentOpLineTo: {"L", 1},
	sfnt.SegmentOpQuadTo: {"Q", 2},
	sfnt.SegmentOpCubeTo: {"C", 3},
}

func glyph(r rune) (sfnt.Segments, error) {
	font, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	index, err := font.GlyphIndex(nil, r)
	if err != nil {
		return nil, err
	}
	return font.LoadGlyph(nil, index, fixed.I(UnitsPerTile), nil)
}
