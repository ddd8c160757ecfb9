package figure

import (
	"image"
	"image/color"

	"bridgehead/render/internal/paint"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
)

// A painter rasterises parts onto dst, adding the outline and the lighting
// that every drawing shares.
type painter struct {
	dst       *image.RGBA
	view      matrix // drawing units to pixels; scale and offset only
	dye       paint.Dye
	inkWeight float64 // 1 in the arena; less where a figure is enlarged
	scanner   *rasterx.ScannerGV
	stroker   *rasterx.Stroker
}

func newPainter(dst *image.RGBA, view matrix, team color.RGBA) *painter {
	scanner := rasterx.NewScannerGV(0, 0, nil, image.Rectangle{})
	scanner.SetColor(color.Opaque)
	return &painter{dst: dst, view: view, dye: paint.TeamDye(team), inkWeight: 1, scanner: scanner, stroker: rasterx.NewStroker(0, 0, scanner)}
}

// drawing paints d at rest.
func (p *painter) drawing(d *drawing) {
	for i := range d.parts {
		if part := &d.parts[i]; part.role.shown != whileSpinning {
			p.part(part)
		}
	}
}

func (p *painter) part(part *part) {
	for i := range part.shapes {
		p.outline(&part.shapes[i], paint.Contour)
	}
	for i := range part.shapes {
		p.outline(&part.shapes[i], 1)
		p.surface(&part.shapes[i])
	}
}

// outline goes under the surface, so that small shapes keep all their colour.
func (p *painter) outline(s *shape, weight float64) {
	if s.inkWidth == 0 {
		return
	}
	width, colour := s.inkWidth*weight*p.inkWeight, s.stroke
	if s.rod {
		width, colour = width+s.strokeWidth, ink
	}
	p.blend(p.cover(s, p.area(s), width, point{}), colour, s.opacity)
}

func (p *painter) surface(s *shape) {
	area := p.area(s)
	width, colour := s.pen()
	solid := p.cover(s, area, width, point{})
	p.blend(solid, colour, s.opacity)
	for i := range s.marks {
		mark := &s.marks[i]
		width, colour := mark.pen()
		p.blend(intersect(p.cover(mark, area, width, point{}), solid), colour, mark.opacity)
	}
	if !s.lit {
		return
	}
	// Sliding the shape towards the light uncovers a crescent on its far side,
	// and sliding it away uncovers the rim that the light catches.
	depth := 0.17 * min(s.bounds.width(), s.bounds.height())
	if s.rod {
		depth = 0.3 * s.strokeWidth
	}
	p.blend(paint.Uncovered(solid, p.cover(s, area, width, point{-0.6 * depth, -0.9 * depth})), paint.Dusk, 0.24*s.opacity)
	p.blend(paint.Uncovered(solid, p.cover(s, area, width, point{0.35 * depth, 0.5 * depth})), paint.Sunlight, 0.36*s.opacity)
}

// pen returns the stroke width that draws the shape's surface, zero meaning a fill.
func (s *shape) pen() (width float64, colour color.RGBA) {
	if s.rod || s.fill.A == 0 {
		return s.strokeWidth, s.stroke
	}
	return 0, s.fill
}

func (p *painter) area(s *shape) image.Rectangle {
	return s.reach().pixels(p.view).Intersect(p.dst.Rect)
}

// cover returns the coverage of s moved by shift: filled, or stroked if width is not zero.
func (p *painter) cover(s *shape, area image.Rectangle, width float64, shift point) *image.Alpha {
	mask := image.NewAlpha(area)
	p.scanner.Dest = mask
	p.stroker.Clear()
	var pen rasterx.Adder = &p.stroker.Filler
	if width > 0 {
		p.stroker.SetStroke(fixed.Int26_6(width*p.view.A*64), 0, rasterx.RoundCap, rasterx.RoundCap, rasterx.RoundGap, rasterx.Round)
		pen = p.stroker
	}
	s.path.AddTo(&rasterx.MatrixAdder{Adder: pen, M: p.view.Translate(shift.x, shift.y)})
	p.scanner.Draw()
	return mask
}

// intersect overwrites mask with what it shares with clip.
func intersect(mask, clip *image.Alpha) *image.Alpha {
	for i, v := range clip.Pix {
		mask.Pix[i] = min(mask.Pix[i], v)
	}
	return mask
}

func (p *painter) blend(mask *image.Alpha, c color.RGBA, opacity float64) {
	paint.Blend(p.dst, mask, p.dye.Apply(c), uint32(opacity*float64(c.A)))
}
