package scene

import (
	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
)

// openMenu opens the menu of a match, and pauses the match for it if that can be done.
func (b *battle) openMenu() {
	pausedForMenu := b.local != nil && !b.arena.Pic.Paused
	if pausedForMenu {
		b.local.Pause(true)
	}
	var menu func()
	menu = func() {
		r := b.Dialog(either(b.local != nil, "Paused", "The match goes on"), 380, 264)
		if b.Primary(r.Top(48, 10), "Back to the match") || b.In.Back() || b.arena.Pic.Result != nil {
			b.nav.closeDialog()
			if pausedForMenu {
				b.local.Pause(false)
			}
		}
		if b.Button(r.Top(48, 10), "Settings") {
			b.openSettings(func() { b.nav.openDialog(menu) })
		}
		b.wayOut(r.Top(48, 0))
	}
	b.nav.openDialog(menu)
}

// wayOut draws the button that ends the match.
func (b *battle) wayOut(r ui.Rect) {
	switch {
	case !b.atStake():
		if b.Button(r, "Leave") {
			b.leave()
		}
	case model.MayStopWaiting(&b.arena.Pic.Status):
		if b.ColouredButton("give up", r, "Stop waiting", ui.Berry) {
			b.nav.closeDialog()
			b.session.Quit()
		}
	default:
		if b.ColouredButton("resign", r, "Resign", ui.Berry) {
			b.resign()
		}
	}
}

func (b *battle) resign() {
	if b.peer != nil {
		b.nav.confirm("Resign the match?", b.opponent()+" will win it.", "Resign", b.session.Resign)
		return
	}
	b.nav.closeDialog()
	b.session.Resign()
}
