package scene

import (
	"math/rand/v2"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// backdrop is the bot match behind the menus.
type backdrop struct {
	arena
	local *match.Local
}

func newBackdrop(a *App) *backdrop {
	// It opens on a fight, so the first seconds are played through at once.
	const opening = 24 * sim.TicksPerSecond
	p, seed := pack.Standard(), rand.Uint32()
	terms := match.Terms{Pack: p, Map: pack.Maps()[0], Levels: [2]int32{pack.DefaultLevel, pack.DefaultLevel}}
	terms.Mode, _ = p.Mode("rush")
	terms.Mode.Rules.Ticks, terms.Mode.Rules.TowerPercent = 10*terms.Mode.Rules.Ticks, 300
	o := match.Offline{Setup: terms.Setup(seed, [2]string{}), Skip: opening}
	for seat := range sim.Seat(2) {
		o.Decks[seat] = p.Decks[(int(seed>>8)+int(seat))%len(p.Decks)].Cards
		o.Bots[seat] = match.NewBot(bot.Normal, &o.Setup, seat)
	}
	return &backdrop{local: match.Start(o, 0, 0, match.Options{Panic: a.reporter.Panic})}
}

func (a *App) drawBackdrop() {
	if a.backdrop != nil && a.backdrop.pic.Result != nil {
		a.dropBackdrop()
	}
	if a.backdrop == nil {
		a.backdrop = newBackdrop(a)
	}
	b := a.backdrop
	if b.refresh(b.local.Session); b.pic.Paused != a.settings.ReducedMotion {
		b.local.Pause(a.settings.ReducedMotion)
	}
	b.draw(a, a.Canvas, 0)
}

func (a *App) dropBackdrop() {
	if b := a.backdrop; b != nil {
		b.close()
		a.retire(b.local.Session)
	}
	a.backdrop = nil
}

// page draws the backdrop and a titled panel with a way back, and returns the
// room inside and the rest of the row of buttons at its foot.
func (a *App) page(title string, w, h float64, back func()) (body, foot ui.Rect) {
	a.drawBackdrop()
	body = a.Panel(a.Canvas.Centred(w, h))
	a.Text(body.Top(34, 12), title, ui.Heading)
	foot = body.Bottom(46, 12)
	if a.Button(foot.Left(130, 12), "Back") || a.In.Back() {
		a.later = back
	}
	return body, foot
}
