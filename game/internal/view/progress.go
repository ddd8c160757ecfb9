package view

import (
	"fmt"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/replay"
)

// Progress draws a labelled bar for slow work on a match, in the middle of an area.
func (p *Painter) Progress(area ui.Rect, doing string, progress match.Progress) {
	share := min(1, float64(progress.Done)/float64(max(progress.Total, 1)))
	r := area.Centred(min(area.W-24, 380), 44)
	p.Text(r.Top(24, 6), fmt.Sprintf("%s… %s of %s", doing, replay.Clock(progress.Done), replay.Clock(progress.Total)), ui.Body.Centre())
	p.Fill(r, 7, ui.Ink)
	r = r.Inset(2)
	p.Fill(r, 5, ui.Mix(ui.Well, ui.Timber, 0.5))
	r.W *= share
	p.Fill(r, 5, ui.Gold)
}

// briefWait is how long the picture may stand still before that needs explaining.
const briefWait = 200 * time.Millisecond

// CatchingUp says so while the picture stands still for the session to simulate its way to another tick.
func (p *Painter) CatchingUp(area ui.Rect, a *Arena) {
	if !a.Pic.CatchingUp || a.caughtUp.IsZero() {
		a.caughtUp = p.Now
	}
	if p.Now.Sub(a.caughtUp) > briefWait {
		p.Progress(p.Panel(area.Centred(440, 100)), "Catching up", a.Pic.Progress)
	}
}
