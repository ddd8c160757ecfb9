package ui

import "image"

// Outline lists what one frame offered the player, much as an accessibility
// tree does. It leaves out whatever a dialog covered. Positions are in pixels.
type Outline struct {
	Size     image.Point
	Mouse    image.Point
	Controls []Control
	Texts    []string
}

// Control is a widget, or an area that a screen has named with [UI.Mark].
type Control struct {
	ID      string
	Value   string // a button's label, the chosen option, or the text of a field that is not secret
	Bounds  image.Rectangle
	Focused bool
}

// Record has the frames from now on add to an outline. Nil stops that.
func (u *UI) Record(outline *Outline) { u.outline = outline }

// Mark names an area that takes clicks but never the focus.
func (u *UI) Mark(id string, r Rect) { u.note(Control{ID: id}, r) }

func (u *UI) recording() bool { return u.outline != nil && !u.focus.covered }

func (u *UI) note(c Control, r Rect) {
	if u.recording() {
		c.Bounds = u.Pixels(r)
		u.outline.Controls = append(u.outline.Controls, c)
	}
}

// noteValue completes the control that was noted last.
func (u *UI) noteValue(value string) {
	if u.recording() {
		u.outline.Controls[len(u.outline.Controls)-1].Value = value
	}
}

func (u *UI) noteText(text string) {
	if u.recording() {
		u.outline.Texts = append(u.outline.Texts, text)
	}
}
