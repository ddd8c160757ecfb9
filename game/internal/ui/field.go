package ui

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

// Field describes a line of text to edit.
type Field struct {
	ID      string // needed only if there is no Label
	Label   string
	Hint    string // shown while it is empty
	Limit   int    // in characters
	Private bool   // hidden in screenshots
	Secret  bool   // always hidden
}

// editor is the cursor and the selection of the field that has the focus.
type editor struct {
	id             string
	text           []rune
	cursor, anchor int
	first          int // the first character in view
	touched        time.Time
}

func (e *editor) selection() (from, to int) { return min(e.cursor, e.anchor), max(e.cursor, e.anchor) }

func (e *editor) moveTo(i int, extend bool) {
	e.cursor = max(0, min(i, len(e.text)))
	if !extend {
		e.anchor = e.cursor
	}
}

// fieldText returns text as a field holds it: on one line, with nothing that would steer or reverse it.
func fieldText(text string) []rune {
	return slices.DeleteFunc([]rune(strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ").Replace(text)), func(r rune) bool {
		return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
}

// insert puts text in place of the selection.
func (e *editor) insert(text string, limit int) {
	from, to := e.selection()
	typed := fieldText(text)
	typed = typed[:max(0, min(len(typed), limit-len(e.text)+to-from))]
	e.text = slices.Replace(e.text, from, to, typed...)
	e.moveTo(from+len(typed), false)
}

// erase deletes the selection or, with none, one character in a direction.
func (e *editor) erase(direction int) {
	if e.cursor == e.anchor {
		e.moveTo(e.cursor+direction, true)
	}
	e.insert("", 0)
}

func (u *UI) typeInto(e *editor, f Field) {
	in := &u.In
	from, to := e.selection()
	if len(in.Keys)+len(in.Chars) > 0 {
		e.touched = u.Now
	}
	switch {
	case in.Shortcut("a"):
		e.anchor, e.cursor = 0, len(e.text)
	case in.Shortcut("v"):
		e.insert(strings.TrimSpace(u.Paste()), f.Limit)
	case in.Shortcut("c") && from < to && !f.Secret:
		u.Copy(string(e.text[from:to]))
	case in.Shortcut("x") && from < to && !f.Secret && u.Copy(string(e.text[from:to])):
		e.erase(0)
	case in.Take(ebiten.KeyBackspace):
		e.erase(-1)
	case in.Take(ebiten.KeyDelete):
		e.erase(1)
	case in.Take(ebiten.KeyHome):
		e.moveTo(0, in.Shift)
	case in.Take(ebiten.KeyEnd):
		e.moveTo(len(e.text), in.Shift)
	}
	step := in.Axis(ebiten.KeyArrowLeft, ebiten.KeyArrowRight)
	switch {
	case step == 0:
	case from == to || in.Shift:
		e.moveTo(e.cursor+step, in.Shift)
	case step < 0:
		e.moveTo(from, false)
	default:
		e.moveTo(to, false)
	}
	if len(in.Chars) > 0 {
		e.insert(string(in.Chars), f.Limit)
	}
}

// PasteFor returns the clipboard's text as it would be if pasted into an empty field.
func (u *UI) PasteFor(f Field) string {
	var e editor
	e.insert(strings.TrimSpace(u.Paste()), f.Limit)
	return string(e.text)
}

// SelectAll has a field start with its text selected, so that typing replaces it.
func (u *UI) SelectAll(id, text string) {
	runes := []rune(text)
	u.edit = editor{id: id, text: runes, cursor: len(runes), touched: u.Now}
}

// Edit draws a text field. It reports whether the text changed, and whether Enter was pressed in it.
func (u *UI) Edit(r Rect, f Field, text *string) (changed, entered bool) {
	id := cmp.Or(f.ID, f.Label)
	r = u.labelled(r, f.Label)
	t := u.register(id, r)
	u.Box(r, 8, Well)
	e := &editor{text: []rune(*text)}
	if t.Focused {
		u.Fill(r, 8, Gold)
		u.Fill(r.Inset(2), 6, Well)
		if u.edit.id != id || string(u.edit.text) != *text {
			u.edit = editor{id: id, text: e.text, cursor: len(e.text), anchor: len(e.text), touched: u.Now}
		}
		e = &u.edit
		u.typeInto(e, f)
		changed, entered = string(e.text) != *text, u.In.Enter()
		*text = string(e.text)
	}
	if !f.Secret {
		u.noteValue(*text)
	}
	r = r.Centred(r.W-20, r.H)
	if len(e.text) == 0 {
		u.Text(r, f.Hint, Body.In(Fade(Dim, 0.6)))
	}
	u.drawEditor(r, e, t, f.Secret || f.Private && u.Redact)
	return changed, entered
}

func (u *UI) drawEditor(r Rect, e *editor, t Response, hidden bool) {
	const mostInView = 160 // keeps the measuring of a long code cheap
	shown := e.text
	if hidden {
		shown = slices.Repeat([]rune{'•'}, len(e.text))
	}
	e.first = max(0, min(e.first, e.cursor-1), e.cursor-mostInView)
	x := func(i int) float64 { return u.Width(string(shown[e.first:max(i, e.first)]), Body) }
	// fitting returns the last place in view that is within a width.
	fitting := func(width float64) int {
		return e.first + sort.Search(min(len(shown)-e.first, mostInView), func(n int) bool { return x(e.first+n+1) > width })
	}
	for x(e.cursor) > r.W {
		e.first += max(1, (e.cursor-fitting(r.W))/2)
	}
	if t.Held {
		e.moveTo(fitting(u.In.Mouse.X-r.X+Body.Size/4), !u.In.Pressed || u.In.Shift)
	}
	last := fitting(r.W)
	if from, to := e.selection(); t.Focused && from < to {
		u.Fill(Rect{r.X + x(from), r.Y + 6, x(min(to, last)) - x(from), r.H - 12}, 0, Leaf)
	}
	u.drawLine(Point{r.X, r.Middle().Y}, string(shown[e.first:last]), Body)
	if t.Focused && u.Now.Sub(e.touched)%time.Second < 600*time.Millisecond {
		u.Fill(Rect{r.X + x(e.cursor), r.Y + 7, 2, r.H - 14}, 0, Gold)
	}
}
