package paint

import (
	"image"
	"image/color"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/vector"
)

// contour is how much heavier the line round a whole drawing is than those inside it.
const contour = 1.6

// margin keeps a linear filter from cutting a sprite's edge or reading its neighbour.
const margin = 2

// Sprite paints the drawing in an image that just holds it, whose point (0, 0)
// is the drawing's origin.
func (d *Drawing) Sprite(pixelsPerTile float64, dye Dye) *image.RGBA {
	scale := pixelsPerTile / UnitsPerTile
	layers := d.layers(rasterx.Identity.Scale(scale, scale))
	var bounds image.Rectangle
	for i := range layers {
		bounds = bounds.Union(layers[i].bounds)
	}
	img := image.NewRGBA(bounds.Inset(-margin))
	paintLayers(img, layers, dye)
	return img
}

// Square paints the drawing's view box, size pixels wide and high.
func (d *Drawing) Square(size int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, max(size, 0), max(size, 0)))
	if box := d.icon.ViewBox; size > 0 {
		scale := float64(size) / box.W
		paintLayers(img, d.layers(rasterx.Identity.Scale(scale, scale).Translate(-box.X, -box.Y)), nil)
	}
	return img
}

type layer struct {
	patch
	lit bool
}

// layers puts each outline under its fill, so that small shapes keep all their colour.
func (d *Drawing) layers(view rasterx.Matrix2D) []layer {
	var silhouette, surfaces []layer
	for _, shape := range d.icon.SVGPaths {
		switch patches := trace(shape, view, 1); len(patches) {
		case 1:
			surfaces = append(surfaces, layer{patch: patches[0]})
		case 2:
			silhouette = append(silhouette, layer{patch: trace(shape, view, contour)[1]})
			surfaces = append(surfaces, layer{patch: patches[1]}, layer{patches[0], true})
		}
	}
	return append(silhouette, surfaces...)
}

func paintLayers(dst *image.RGBA, layers []layer, dye Dye) {
	var r vector.Rasterizer
	for i := range layers {
		l := &layers[i]
		if l.bounds.Empty() {
			continue
		}
		solid, opacity := l.cover(&r, 0, 0), uint32(l.colour.A)
		blend(dst, solid, dye.apply(l.colour), opacity)
		if l.lit {
			// Sliding a shape toward the light uncovers its shaded side, and
			// sliding it away uncovers the rim that the light catches.
			depth := 0.17 * float32(min(l.bounds.Dx(), l.bounds.Dy()))
			blend(dst, uncovered(solid, l.cover(&r, -0.6*depth, -0.9*depth)), dusk, opacity*24/100)
			blend(dst, uncovered(solid, l.cover(&r, 0.35*depth, 0.5*depth)), sunlight, opacity*30/100)
		}
	}
}

// uncovered overwrites cut with what it leaves of whole.
func uncovered(whole, cut *image.Alpha) *image.Alpha {
	for i, v := range whole.Pix {
		cut.Pix[i] = v - min(v, cut.Pix[i])
	}
	return cut
}

func blend(dst *image.RGBA, mask *image.Alpha, c color.RGBA, opacity uint32) {
	area := mask.Rect.Intersect(dst.Rect)
	source := [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B), 0xff}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X, y):][:area.Dx()] {
			if coverage == 0 {
				continue
			}
			alpha := uint32(coverage) * opacity / 0xff
			for i, v := range source {
				row[4*x+i] = uint8((v*alpha + uint32(row[4*x+i])*(0xff-alpha) + 0x7f) / 0xff)
			}
		}
	}
}
