package figure

import (
	"image"
	"math"

	"github.com/srwiley/rasterx"
)

type matrix = rasterx.Matrix2D

type point struct{ x, y float64 }

type box struct{ min, max point }

func emptyBox() box {
	return box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}
}

func (b box) width() float64  { return b.max.x - b.min.x }
func (b box) height() float64 { return b.max.y - b.min.y }

func (b box) union(o box) box {
	return box{
		point{min(b.min.x, o.min.x), min(b.min.y, o.min.y)},
		point{max(b.max.x, o.max.x), max(b.max.y, o.max.y)},
	}
}

func (b box) grow(by float64) box {
	return box{point{b.min.x - by, b.min.y - by}, point{b.max.x + by, b.max.y + by}}
}

// pixels returns the pixels that b touches under m, which must not rotate or mirror.
func (b box) pixels(m matrix) image.Rectangle {
	x0, y0 := m.Transform(b.min.x, b.min.y)
	x1, y1 := m.Transform(b.max.x, b.max.y)
	return image.Rect(int(math.Floor(x0)), int(math.Floor(y0)), int(math.Ceil(x1)), int(math.Ceil(y1)))
}

// placement scales about the origin, then moves the origin to (x, y).
func placement(scale, x, y float64) matrix { return matrix{A: scale, D: scale, E: x, F: y} }

func magnification(m matrix) float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

func lerp(from, to, t float64) float64 { return from + (to-from)*t }

func clamp01(t float64) float64 { return max(0, min(1, t)) }

// ease rises from 0 to 1, gently at both ends.
func ease(t float64) float64 {
	t = clamp01(t)
	return t * t * (3 - 2*t)
}
