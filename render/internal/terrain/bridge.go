package terrain

import (
	"bytes"
	"fmt"
	"image"

	"bridgehead/render/internal/paint"
	"bridgehead/sim"
)

// A bridge is a rectangle of bridge tiles. A deck of any other shape is several.
type bridge struct {
	image.Rectangle
	upright bool // crossed up and down the screen
}

func findBridges(l *sim.Layout) (bridges []bridge) {
	left := *l
	for i := range left.Tiles {
		if left.Tiles[i] != sim.Bridge {
			continue
		}
		r := image.Rect(0, 0, 1, 1).Add(image.Pt(i%sim.Width, i/sim.Width))
		for left.Tile(r.Max.X, r.Min.Y) == sim.Bridge {
			r.Max.X++
		}
		for count(&left, below(r), sim.Bridge) == r.Dx() {
			r.Max.Y++
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			clear(left.Tiles[y*sim.Width:][r.Min.X:r.Max.X])
		}
		wetEnds := count(l, image.Rect(r.Min.X-1, r.Min.Y, r.Max.X+1, r.Max.Y), sim.Water)
		wetSides := count(l, above(r), sim.Water) + count(l, below(r), sim.Water)
		bridges = append(bridges, bridge{r, wetEnds*r.Dx() > wetSides*r.Dy()})
	}
	return bridges
}

func above(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, r.Min.Y-1, r.Max.X, r.Min.Y)
}
func below(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+1)
}

func count(l *sim.Layout, r image.Rectangle, t sim.Tile) (n int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if l.Tile(x, y) == t {
				n++
			}
		}
	}
	return n
}

func (b bridge) centre() point {
	return point{float64(b.Min.X+b.Max.X) / 2, float64(b.Min.Y+b.Max.Y) / 2}
}

// mouths returns the places from which a walker heads straight across.
func (b bridge) mouths() [2]point {
	const approach = 1.5
	c := b.centre()
	if b.upright {
		return [2]point{{c.x, float64(b.Min.Y) - approach}, {c.x, float64(b.Max.Y) + approach}}
	}
	return [2]point{{float64(b.Min.X) - approach, c.y}, {float64(b.Max.X) + approach, c.y}}
}

// A bridgeSVG writes a bridge as SVG, since its size is the map's to choose.
type bridgeSVG struct{ bytes.Buffer }

func (c *bridgeSVG) timber(x, y, w, h float64, fill string) {
	fmt.Fprintf(&c.Buffer, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="5" ry="5" fill="%s"/>`, x, y, w, h, fill)
}

func (c *bridgeSVG) stain(x, y, w, h, opacity float64) {
	fmt.Fprintf(&c.Buffer, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="#1c2230" stroke="none" opacity="%.2f"/>`, x, y, w, h, opacity)
}

func (c *bridgeSVG) post(x, y float64) {
	c.timber(x-11, y-34, 22, 46, "#8a5a36")
	fmt.Fprintf(&c.Buffer, `<ellipse cx="%.1f" cy="%.1f" rx="11" ry="7" fill="#e6c690"/>`, x, y-33)
}

func (c *bridgeSVG) rail(from, to, y float64) {
	c.timber(from, y-20, to-from, 15, "#a06c40")
	spans := max(1, int((to-from)/120))
	for i := range spans + 1 {
		c.post(from+(to-from)*float64(i)/float64(spans), y)
	}
}

func (s *scene) paintBridge(b bridge) {
	const overlap, plankWidth = 35, 33 // the deck rests on the banks
	woods := [...]string{"#c79a62", "#bd8e58", "#cfa56c", "#c2945e"}
	w, h := float64(b.Dx())*paint.UnitsPerTile, float64(b.Dy())*paint.UnitsPerTile*s.frame.Slant
	var c bridgeSVG
	c.WriteString(`<svg stroke="#4a3024" stroke-width="5" stroke-linejoin="round">`)
	length := w + 2*overlap
	if b.upright {
		length = h + 2*overlap
		c.stain(w, 0, 18, h, 0.25)
	} else {
		c.stain(0, h, w, 32, 0.25)
	}
	planks := int(length / plankWidth)
	for i := range planks {
		at, size := length*float64(i)/float64(planks)-overlap, length/float64(planks)-2
		wood, ragged := woods[int(hash01(i, b.Min.Y, 7)*4)], 9*hash01(i, b.Min.Y, 8)
		if b.upright {
			c.timber(-ragged, at, w+8, size, wood)
			continue
		}
		c.timber(at, -ragged, size, h+12, wood)
		c.stain(at+size*0.45, h*(0.1+0.55*hash01(i, b.Min.Y, 9)), 3, h*0.2, 0.2)
	}
	if b.upright {
		for _, x := range []float64{0, w} {
			c.post(x, -overlap/2)
			c.timber(x-7, -overlap, 14, length-15, "#a06c40")
			c.post(x, h+overlap/2)
		}
	} else {
		if count(s.layout, above(b.Rectangle), sim.Bridge) == 0 {
			c.rail(-overlap+8, w+overlap-8, 0)
		}
		if count(s.layout, below(b.Rectangle), sim.Bridge) == 0 {
			c.rail(-overlap+8, w+overlap-8, h+8)
		}
	}
	c.WriteString("</svg>")
	s.stamp(paint.MustParse(c.Bytes()).Sprite(s.frame.Tile, nil), point{float64(b.Min.X), float64(b.Min.Y)})
}
