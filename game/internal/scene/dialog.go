package scene

import (
	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
)

// confirm asks before something that cannot be undone.
func (n *navigator) confirm(title, text, yes string, do func()) {
	u := n.ui
	n.openDialog(func() {
		r := u.Dialog(title, 520, 220)
		buttons := r.Bottom(46, 8)
		u.Paragraph(r, text, ui.Body)
		if u.Primary(buttons.Column(0, 2, 12), "Cancel") || u.In.Back() {
			n.closeDialog()
		}
		if u.ColouredButton(yes, buttons.Column(1, 2, 12), yes, ui.Berry) {
			n.closeDialog()
			do()
		}
	})
}

// fail says in a dialog why something could not be done.
func (n *navigator) fail(title string, err error) {
	u := n.ui
	n.openDialog(func() {
		r := u.Dialog(title, 660, 250)
		if u.Primary(r.Bottom(46, 8).Column(2, 3, 12), "OK") || u.In.Back() {
			n.closeDialog()
		}
		u.Paragraph(r, u.Private(match.Sentence(err)), ui.Body)
	})
}
