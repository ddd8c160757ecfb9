package paint

import (
	"image"
	"image/color"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A patch is a fill or a stroke, flattened to polygons in pixels.
type patch struct {
	corners []corner
	bounds  image.Rectangle
	colour  color.NRGBA
}

type corner struct {
	x, y   float32
	starts bool // a new polygon
}

// A tracer stands in for a rasteriser and keeps what oksvg asks it to draw.
// That is the only way to see a shape's transform and whether it has a fill.
type tracer struct {
	*rasterx.ScannerGV // holds the colour
	current            patch
	patches            []patch
}

// trace returns a shape's fill, then its stroke, leaving out what it lacks.
func trace(shape oksvg.SvgPath, view rasterx.Matrix2D, strokeWeight float64) []patch {
	t := &tracer{ScannerGV: rasterx.NewScannerGV(0, 0, nil, image.Rectangle{})}
	shape.LineWidth *= view.A * strokeWeight
	shape.LineGap = rasterx.RoundGap
	shape.DrawTransformed(rasterx.NewDasher(0, 0, t), 1, view)
	return t.patches
}

func (t *tracer) Start(p fixed.Point26_6) { t.add(p, true) }
func (t *tracer) Line(p fixed.Point26_6)  { t.add(p, false) }
func (t *tracer) Clear()                  { t.current = patch{} }

func (t *tracer) Draw() {
	t.current.colour = color.NRGBAModel.Convert(t.Source.At(0, 0)).(color.NRGBA)
	t.patches = append(t.patches, t.current)
}

func (t *tracer) add(p fixed.Point26_6, starts bool) {
	t.current.corners = append(t.current.corners, corner{float32(p.X) / 64, float32(p.Y) / 64, starts})
	t.current.bounds = t.current.bounds.Union(image.Rect(p.X.Floor(), p.Y.Floor(), p.X.Floor()+1, p.Y.Floor()+1))
}

// cover returns how much of each pixel in its bounds the patch covers when moved.
func (p *patch) cover(r *vector.Rasterizer, dx, dy float32) *image.Alpha {
	mask := image.NewAlpha(p.bounds)
	r.Reset(p.bounds.Dx(), p.bounds.Dy())
	dx, dy = dx-float32(p.bounds.Min.X), dy-float32(p.bounds.Min.Y)
	for _, c := range p.corners {
		if c.starts {
			r.MoveTo(c.x+dx, c.y+dy)
		} else {
			r.LineTo(c.x+dx, c.y+dy)
		}
	}
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
