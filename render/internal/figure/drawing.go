package figure

import (
	"image/color"

	"bridgehead/render/internal/paint"

	"github.com/srwiley/rasterx"
)

// maxParts bounds a figure so that posing one needs no allocation.
const maxParts = 16

// A drawing is one parsed SVG file. It is never changed after parsing.
type drawing struct {
	parts       []part // back to front
	bounds      box
	heightTiles float64 // zero for a picture that is not a figure
	gait        gait
	attack      attack
	portrait    box
	backdrop    color.RGBA
}

// A part moves as one piece.
type part struct {
	id, on string
	role   *role
	pivot  point
	parent int // index in drawing.parts, or noParent
	shapes []shape
	bounds box
}

const noParent = -1

type shape struct {
	path         rasterx.Path
	bounds       box        // of the path, without its stroke
	fill, stroke color.RGBA // the zero value is "none"
	strokeWidth  float64
	inkWidth     float64 // of the stroke that outlines it, or zero
	opacity      float64
	rod, lit     bool
	marks        []shape
}

// reach is the box that the shape may paint in.
func (s *shape) reach() box {
	width := max(s.strokeWidth, s.inkWidth*paint.Contour)
	if s.rod {
		width = s.strokeWidth + s.inkWidth*paint.Contour
	}
	return s.bounds.grow(width / 2)
}

// height is the distance from the feet to the top, in the drawing's units.
func (d *drawing) height() float64 { return -d.bounds.min.y }

// scale returns pixels per drawing unit.
func (d *drawing) scale(pixelsPerTile float64) float64 {
	return pixelsPerTile * d.heightTiles / d.height()
}
