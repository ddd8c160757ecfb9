package figure

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/srwiley/rasterx"
)

// A style is what an element inherits from those around it.
type style struct {
	fill, stroke         color.RGBA
	strokeWidth, opacity float64
	inkWidth             float64 // the root's stroke-width, which outlines rods
	transform            matrix
}

func (s style) within(a *attributes) style {
	a.colour("fill", &s.fill)
	a.colour("stroke", &s.stroke)
	a.numbers("stroke-width", &s.strokeWidth)
	a.transform(&s.transform)
	opacity := 1.0
	a.numbers("opacity", &opacity)
	s.opacity *= clamp01(opacity)
	return s
}

// parseDrawing reads the subset of SVG described in the package comment.
// oksvg's own reader would flatten the groups, which are the rig.
func parseDrawing(source []byte) (*drawing, error) {
	var root element
	if err := xml.Unmarshal(source, &root); err != nil {
		return nil, err
	}
	a := &attributes{element: &root}
	d := &drawing{bounds: emptyBox(), heightTiles: a.number("data-height")}
	var known bool
	d.gait, known = gaits[root.text("data-gait")]
	if !known {
		a.fail("data-gait")
	}
	d.attack, known = attacks[root.text("data-attack")]
	if !known {
		a.fail("data-attack")
	}
	var corner point
	var side float64
	a.numbers("data-portrait", &corner.x, &corner.y, &side)
	if side <= 0 {
		a.fail("data-portrait")
	}
	d.portrait = box{corner, point{corner.x + side, corner.y + side}}
	a.colour("data-backdrop", &d.backdrop)
	inherited := style{fill: ink, strokeWidth: 1, opacity: 1, transform: rasterx.Identity}.within(a)
	inherited.inkWidth = inherited.strokeWidth
	if a.err != nil {
		return nil, a.err
	}
	for i := range root.Children {
		if err := d.addPart(&root.Children[i], inherited); err != nil {
			return nil, err
		}
	}
	return d, d.linkParts()
}

func (d *drawing) addPart(e *element, inherited style) error {
	if e.XMLName.Local == "title" {
		return nil
	}
	a := &attributes{element: e}
	p := part{id: e.text("id"), on: e.text("data-on"), role: roles[e.text("data-role")], bounds: emptyBox()}
	if p.role == nil {
		a.fail("data-role")
	}
	a.numbers("data-pivot", &p.pivot.x, &p.pivot.y)
	if a.err != nil {
		return a.err
	}
	if err := p.addShapes(e, inherited); err != nil {
		return err
	}
	if len(p.shapes) == 0 {
		return fmt.Errorf("part %q is empty", p.id)
	}
	d.parts = append(d.parts, p)
	d.bounds = d.bounds.union(p.bounds)
	return nil
}

func (p *part) addShapes(e *element, inherited style) error {
	a := &attributes{element: e}
	st := inherited.within(a)
	if e.XMLName.Local == "g" {
		for i := range e.Children {
			if err := p.addShapes(&e.Children[i], st); err != nil {
				return err
			}
		}
		return a.err
	}
	s := shape{path: a.outline(st.transform), fill: st.fill, stroke: st.stroke, opacity: st.opacity}
	if a.err != nil {
		return a.err
	}
	s.bounds = extent(s.path)
	if s.stroke.A != 0 {
		s.strokeWidth = st.strokeWidth * magnification(st.transform)
	}
	switch class := e.text("class"); {
	case class == "mark" && len(p.shapes) == 0:
		return errors.New("a mark has no shape before it")
	case class == "mark":
		host := &p.shapes[len(p.shapes)-1]
		host.marks = append(host.marks, s)
		return nil
	case class == "rod":
		s.rod, s.lit, s.inkWidth = true, true, st.inkWidth
	case s.fill.A != 0 && s.stroke.A != 0:
		s.lit, s.inkWidth = class != "flat", s.strokeWidth
	}
	p.shapes = append(p.shapes, s)
	p.bounds = p.bounds.union(s.reach())
	return nil
}

func (d *drawing) linkParts() error {
	if len(d.parts) == 0 || len(d.parts) > maxParts {
		return fmt.Errorf("%d parts, want 1 to %d", len(d.parts), maxParts)
	}
	body := slices.IndexFunc(d.parts, func(p part) bool { return p.role == roles["body"] })
	for i := range d.parts {
		p := &d.parts[i]
		switch {
		case p.on != "":
			// A chain of data-on could loop, so only one link is allowed.
			p.parent = slices.IndexFunc(d.parts, func(q part) bool { return q.id == p.on && q.on == "" })
			if p.parent == noParent || p.role.grounded {
				return fmt.Errorf("part %q cannot be on %q", p.id, p.on)
			}
		case p.role.grounded:
			p.parent = noParent
		default:
			p.parent = body
		}
	}
	return nil
}

func extent(path rasterx.Path) box {
	scanner := rasterx.NewScannerGV(0, 0, nil, image.Rectangle{})
	scanner.Clear()
	path.AddTo(rasterx.NewFiller(0, 0, scanner))
	r := scanner.GetPathExtent()
	return box{point{float64(r.Min.X) / 64, float64(r.Min.Y) / 64}, point{float64(r.Max.X) / 64, float64(r.Max.Y) / 64}}
}
