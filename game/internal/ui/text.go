package ui

import (
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Style is how text is set.
type Style struct {
	Size    float64
	Bold    bool
	Colour  Colour
	Align   float64 // 0 is left, 0.5 centred and 1 right
	Outline bool    // for text over the arena
}

// The usual styles.
var (
	Heading = Style{Size: 26, Bold: true, Colour: Gold}
	Strong  = Style{Size: 18, Bold: true, Colour: Cream}
	Body    = Style{Size: 17, Colour: Cream}
	Small   = Style{Size: 15, Colour: Dim}
)

// Centre returns the style centred.
func (s Style) Centre() Style {
	s.Align = 0.5
	return s
}

// Right returns the style set to the right.
func (s Style) Right() Style {
	s.Align = 1
	return s
}

// In returns the style in a colour.
func (s Style) In(c Colour) Style {
	s.Colour = c
	return s
}

// Sized returns the style at a size.
func (s Style) Sized(size float64) Style {
	s.Size = size
	return s
}

// Outlined returns the style with a dark edge.
func (s Style) Outlined() Style {
	s.Outline = true
	return s
}

func (u *UI) face(line string, s Style) text.Face {
	return u.fonts.face(line, s.Bold, math.Round(s.Size*u.scale))
}

// Width returns how wide a line of text is.
func (u *UI) Width(line string, s Style) float64 {
	return text.AdvanceAt(line, len(line), u.face(line, s)) / u.scale
}

// fit shortens a line to a width, with an ellipsis.
func (u *UI) fit(line string, width float64, s Style) string {
	full := u.Width(line, s)
	if full <= width+0.5 {
		return line
	}
	runes := []rune(line)
	n := min(len(runes), int(float64(len(runes))*width/full)+2)
	for n > 0 && u.Width(string(runes[:n])+"…", s) > width {
		n--
	}
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

// Text draws one line in the middle of a rectangle's height, cut short if it is too wide.
func (u *UI) Text(r Rect, line string, s Style) {
	u.noteText(line)
	u.drawFitted(r, line, s)
}

func (u *UI) drawFitted(r Rect, line string, s Style) {
	line = u.fit(line, r.W, s)
	u.drawLine(Point{r.X + (r.W-u.Width(line, s))*s.Align, r.Middle().Y}, line, s)
}

// drawLine draws text that starts at a point and is centred on its height.
func (u *UI) drawLine(at Point, line string, s Style) {
	face := u.face(line, s)
	// Placed by its baseline, so that a fallback font's taller lines shift nothing.
	x, y := math.Round(at.X*u.scale), math.Round((at.Y+0.36*s.Size)*u.scale)-face.Metrics().HAscent
	draw := func(dx, dy float64, c Colour) {
		var op text.DrawOptions
		op.GeoM.Translate(x+math.Round(dx), y+math.Round(dy))
		op.ColorScale.ScaleWithColor(c)
		text.Draw(u.Screen, line, face, &op)
	}
	if s.Outline {
		edge, opacity := max(1.4, s.Size/16)*u.scale, float64(s.Colour.A)/255
		for i := range 8 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 4)
			draw(edge*cos, edge*(sin+0.25), Fade(Ink, opacity*opacity))
		}
	}
	draw(0, 0, s.Colour)
}

// LineHeight is the distance between the lines of a paragraph.
func (s Style) LineHeight() float64 { return math.Round(s.Size * 1.3) }

// Wrap breaks text into lines of a width. A word that is too long, such as a path, is split.
func (u *UI) Wrap(paragraph string, width float64, s Style) (lines []string) {
	line, room, space := "", width, u.Width(" ", s)
	for _, word := range strings.Fields(paragraph) {
		if line != "" && u.Width(word, s) > room {
			lines, line, room = append(lines, line), "", width
		}
		for w := u.Width(word, s); w > width; w = u.Width(word, s) {
			runes := []rune(word)
			n := max(1, int(float64(len(runes))*width/w*0.93))
			lines, word = append(lines, string(runes[:n])), string(runes[n:])
		}
		line, room = strings.TrimPrefix(line+" "+word, " "), room-u.Width(word, s)-space
	}
	return append(lines, line)
}

// Height returns how high a paragraph is when wrapped to a width.
func (u *UI) Height(paragraph string, width float64, s Style) float64 {
	return float64(len(u.Wrap(paragraph, width, s))) * s.LineHeight()
}

// CentredParagraph is Paragraph, in the middle of the rectangle's height.
func (u *UI) CentredParagraph(r Rect, paragraph string, s Style) {
	u.Paragraph(r.Centred(r.W, min(r.H, u.Height(paragraph, r.W, s))), paragraph, s)
}

// Paragraph draws wrapped text from the top of a rectangle, as much as fits,
// and returns the height that it took.
func (u *UI) Paragraph(r Rect, paragraph string, s Style) float64 {
	u.noteText(paragraph)
	lines := u.Wrap(paragraph, r.W, s)
	if most := max(1, int((r.H+2)/s.LineHeight())); len(lines) > most {
		lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
	}
	for _, line := range lines {
		u.drawFitted(r.Top(s.LineHeight(), 0), line, s)
	}
	return float64(len(lines)) * s.LineHeight()
}
