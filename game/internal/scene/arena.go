package scene

import (
	"image"
	"runtime/debug"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/render"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// settleTime is how long the window must keep a size before the arena is
// painted for it, since that takes several frames' time.
const settleTime = 150 * time.Millisecond

// arena draws a session's match.
type arena struct {
	pic    match.Picture
	setup  *replay.Setup
	rules  *sim.Rules
	field  *render.Field
	clock  time.Duration
	bounds image.Rectangle
	wanted image.Rectangle
	since  time.Time
}

// refresh takes the session's latest picture, and reports whether it is of a new match.
func (r *arena) refresh(s *match.Session) (fresh bool) {
	s.Picture(&r.pic)
	if fresh = r.pic.Setup != r.setup; fresh {
		r.close()
		r.setup, r.rules, r.clock = r.pic.Setup, r.pic.Setup.Rules(), r.pic.Clock
		r.field = render.NewField(render.Stage{Rules: r.rules, Art: r.setup.Pack.Art, Look: r.setup.Map.Look})
	}
	return fresh
}

func (r *arena) close() {
	if r.field != nil {
		r.field.Dispose()
		go debug.FreeOSMemory() // painting an arena leaves megabytes of garbage
	}
}

func (r *arena) draw(a *App, area ui.Rect, seat sim.Seat) {
	if wanted := a.Pixels(area); wanted != r.wanted {
		r.wanted, r.since = wanted, a.Now
	}
	if r.bounds.Empty() || a.Now.Sub(r.since) > settleTime {
		r.bounds = r.wanted
	}
	if r.bounds != r.wanted {
		a.Fill(area, 0, ui.Well)
	}
	r.field.SetView(render.View{Bounds: r.bounds, Seat: seat, Palette: a.palette(), ReducedMotion: a.settings.ReducedMotion})

	passed := (r.pic.Clock - r.clock).Seconds()
	switch r.clock = r.pic.Clock; {
	case r.pic.Result != nil || r.pic.Now.Over() || r.pic.Stalled > 0 && passed <= 0:
		passed = a.Delta // the last tower still has to fall, and the river to run
	case passed < -0.1 || passed > 2:
		r.field.Clear()
		passed = 0
	}
	r.field.Notice(r.pic.Events)
	r.field.Advance(max(passed, 0))
	r.field.Draw(a.Screen, &r.pic.Prev, &r.pic.Now, r.pic.Blend)
}

// backdrop is the bot match behind the menus.
type backdrop struct {
	arena
	local *match.Local
}

func newBackdrop(a *App) *backdrop {
	// It opens on a fight, so the first seconds are played through at once.
	const opening = 24 * sim.TicksPerSecond
	p, seed := pack.Standard(), match.NewSeed()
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
