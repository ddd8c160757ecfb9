package figure

import (
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

// An element is a node of an SVG file.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []element  `xml:",any"`
}

func (e *element) text(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// An attributes reader keeps its first error, so that a run of reads needs one
// check. Each read leaves its target alone when the attribute is absent.
type attributes struct {
	*element
	err error
}

func (a *attributes) fail(name string) {
	if a.err == nil {
		a.err = fmt.Errorf("<%s> has a bad %s: %q", a.XMLName.Local, name, a.text(name))
	}
}

func (a *attributes) numbers(name string, into ...*float64) {
	text := a.text(name)
	if text == "" {
		return
	}
	values := parseNumbers(text)
	if len(values) != len(into) {
		a.fail(name)
		return
	}
	for i, v := range values {
		*into[i] = v
	}
}

func (a *attributes) number(name string) (v float64) {
	a.numbers(name, &v)
	return v
}

func (a *attributes) colour(name string, into *color.RGBA) {
	switch text := a.text(name); text {
	case "":
	case "none":
		*into = color.RGBA{}
	default:
		r, g, b, err := oksvg.ParseSVGColorNum(text)
		if err != nil {
			a.fail(name)
		}
		*into = color.RGBA{r, g, b, 0xff}
	}
}

func (a *attributes) transform(m *matrix) {
	for step := range strings.SplitSeq(a.text("transform"), ")") {
		name, arguments, _ := strings.Cut(step, "(")
		name = strings.TrimSpace(name)
		switch v := parseNumbers(arguments); {
		case name == "":
		case name == "translate" && len(v) == 2:
			*m = m.Translate(v[0], v[1])
		case name == "scale" && (len(v) == 1 || len(v) == 2):
			*m = m.Scale(v[0], v[len(v)-1])
		case name == "rotate" && len(v) == 1:
			*m = m.Rotate(v[0] * math.Pi / 180)
		case name == "rotate" && len(v) == 3:
			*m = m.Translate(v[1], v[2]).Rotate(v[0]*math.Pi/180).Translate(-v[1], -v[2])
		case name == "matrix" && len(v) == 6:
			*m = m.Mult(matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]})
		default:
			a.fail("transform")
		}
	}
}

// outline returns the path of a shape element, transformed by m.
func (a *attributes) outline(m matrix) (path rasterx.Path) {
	to := &rasterx.MatrixAdder{Adder: &path, M: m}
	switch a.XMLName.Local {
	case "circle":
		rasterx.AddCircle(a.number("cx"), a.number("cy"), a.number("r"), to)
	case "ellipse":
		rasterx.AddEllipse(a.number("cx"), a.number("cy"), a.number("rx"), a.number("ry"), 0, to)
	case "rect":
		x, y, r := a.number("x"), a.number("y"), a.number("rx")
		rasterx.AddRoundRect(x, y, x+a.number("width"), y+a.number("height"), r, r, 0, rasterx.RoundGap, to)
	case "path":
		cursor := oksvg.PathCursor{ErrorMode: oksvg.StrictErrorMode}
		if cursor.CompilePath(a.text("d")) != nil || len(cursor.Path) == 0 {
			a.fail("d")
		}
		cursor.AddTo(to)
	default:
		a.err = fmt.Errorf("<%s> is not supported", a.XMLName.Local)
	}
	return path
}

// parseNumbers returns nil unless every field is a finite number.
func parseNumbers(text string) (values []float64) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		v, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		values = append(values, v)
	}
	return values
}
