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
