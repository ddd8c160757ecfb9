package scene

import (
	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
)

// ask opens a dialog.
func (a *App) ask(dialog func()) {
	a.dialog = dialog
	a.Focus("")
}

// confirm asks before something that cannot be undone.
func (a *App) confirm(title, text, yes string, do func()) {
	a.ask(func() {
		r := a.Dialog(title, 520, 220)
		buttons := r.Bottom(46, 8)
		a.Paragraph(r, text, ui.Body)
		if a.Primary(buttons.Column(0, 2, 12), "Cancel") || a.In.Back() {
			a.dialog = nil
		}
		if a.Key(yes, buttons.Column(1, 2, 12), yes, ui.Berry) {
			a.dialog = nil
			do()
		}
	})
}

// fail says in a dialog why something could not be done.
func (a *App) fail(title string, err error) {
	a.ask(func() {
		r := a.Dialog(title, 660, 250)
		if a.Primary(r.Bottom(46, 8).Column(2, 3, 12), "OK") || a.In.Back() {
			a.ask(nil)
		}
		a.Paragraph(r, a.Private(match.Sentence(err)), ui.Body)
	})
}
