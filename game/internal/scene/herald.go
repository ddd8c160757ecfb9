package scene

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/render/sound"
	"bridgehead/sim"
)

// herald announces the turning points of a match.
type herald struct {
	text     string
	colour   ui.Colour
	since    time.Time
	count    int
	rate     int32
	overtime bool
	started  bool
	ended    time.Time
}

const (
	bannerTime = 1800 * time.Millisecond
	endTime    = 2 * time.Second
)

// endShown reports whether the end has been on view long enough for the summary to cover it.
func (h *herald) endShown(now time.Time) bool { return !h.ended.IsZero() && now.Sub(h.ended) > endTime }

func (h *herald) announce(a *App, text string, c ui.Colour, cue sound.Cue) {
	h.text, h.colour, h.since = text, c, a.Now
	a.sound.Play(cue)
}

func (h *herald) listen(a *App, m *arena, seat sim.Seat) {
	st := &m.pic.Now
	left, overtime := timeLeft(&m.rules.Mode, st)
	rate, count := m.rules.Mode.RateAt(st.Tick), 0
	if m.pic.Clock < 0 {
		count = int(math.Ceil(-m.pic.Clock.Seconds()))
	} else if left <= 5*sim.TicksPerSecond {
		count = int(left+sim.TicksPerSecond-1) / sim.TicksPerSecond
	}
	switch {
	case m.pic.Result != nil:
		if h.ended.IsZero() {
			look := lookOf(m.pic.Result.Result, m.setup.Labels(), seat, m.pic.Watching)
			h.ended = a.Now
			h.announce(a, look.title, look.colour, look.cue)
		}
	case count > 0 && count != h.count:
		h.announce(a, fmt.Sprint(count), ui.Cream, sound.Count)
	case !h.started && h.count > 0 && m.pic.Clock >= 0:
		h.announce(a, "Fight!", ui.Gold, sound.Fanfare)
	case overtime && !h.overtime:
		h.announce(a, "Sudden death", ui.Blush, sound.Fanfare)
	case rate > h.rate && h.rate > 0:
		h.announce(a, cmp.Or(map[int32]string{2: "Double energy", 3: "Triple energy"}[rate], rateName(rate)), ui.Gold, sound.Fanfare)
	}
	h.count, h.rate, h.overtime, h.started = count, rate, overtime, h.started || m.pic.Clock >= 0
	a.sound.SetUrgent(m.pic.Result == nil && (rate > 1 || overtime))
}

func (h *herald) frame(a *App, area ui.Rect, m *arena, seat sim.Seat) {
	h.listen(a, m, seat)
	age := a.Now.Sub(h.since)
	if age > bannerTime {
		return
	}
	opacity := min(1, 4*(1-age.Seconds()/bannerTime.Seconds()))
	at := ui.Point{X: area.Middle().X, Y: area.Y + area.H*0.3}
	if !a.settings.ReducedMotion {
		at.Y -= 30 * math.Exp(-14*age.Seconds())
	}
	a.Text(at.Around(area.W, 90), h.text, ui.Heading.Centre().Sized(66).In(ui.Fade(h.colour, opacity)).Outlined())
}
