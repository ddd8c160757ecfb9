package scene

import (
	"bridgehead/game/internal/ui"
	"bridgehead/net/lockstep"
)

func (b *battle) openMenu() {
	resume := b.local != nil && !b.pic.Paused
	if resume {
		b.local.Pause(true)
	}
	var menu func()
	menu = func() {
		r := b.Dialog(either(b.local != nil, "Paused", "The match goes on"), 380, 264)
		if b.Primary(r.Top(48, 10), "Back to the match") || b.In.Back() || b.pic.Result != nil {
			if b.ask(nil); resume {
				b.local.Pause(false)
			}
		}
		if b.Button(r.Top(48, 10), "Settings") {
			b.push(&settings{App: b.App, then: func() { b.ask(menu) }})
		}
		switch last := r.Top(48, 0); {
		case !b.atStake():
			if b.Button(last, "Leave") {
				b.later = b.leave
			}
		case b.pic.Stalled > lockstep.RedialAfter:
			if b.Key("give up", last, "Stop waiting", ui.Berry) {
				b.ask(nil)
				b.match.Quit()
			}
		case !b.Key("resign", last, "Resign", ui.Berry):
		case b.peer != nil:
			b.confirm("Resign the match?", b.setup.Labels()[b.seat.Other()]+" will win it.", "Resign", b.match.Resign)
		default:
			b.ask(nil)
			b.match.Resign()
		}
	}
	b.ask(menu)
}
