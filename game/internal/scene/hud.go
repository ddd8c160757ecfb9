package scene

import (
	"fmt"
	"math"

	"bridgehead/game/internal/ui"
	"bridgehead/game/replay"
	"bridgehead/sim"
)

// timeLeft returns the ticks left in regular time, or in overtime once that has begun.
func timeLeft(mode *sim.Mode, st *sim.State) (left sim.Tick, overtime bool) {
	if st.Tick > mode.Ticks || st.Tick == mode.Ticks && !st.Over() {
		return mode.Ticks + mode.OvertimeTicks - st.Tick, true
	}
	return mode.Ticks - st.Tick, false
}

func rateName(times int32) string {
	switch {
	case times == 1:
		return ""
	case times > 9:
		return "Free energy"
	}
	return fmt.Sprintf("Energy ×%d", times)
}

func (a *App) drawTopBar(r ui.Rect, m *arena, seat sim.Seat, ping bool) {
	a.board(r, false)
	r.H -= 5
	st, score := &m.pic.Now, m.pic.Now.Score()
	left, overtime := timeLeft(&m.rules.Mode, st)
	clock := ui.Heading.Centre().In(ui.Cream)
	if overtime || left <= 10*sim.TicksPerSecond {
		clock.Colour = ui.Blush
	}
	a.Fill(r.Centred(88, 32), 8, ui.Well)
	a.Text(r.Centred(88, 32), replay.Clock(left+sim.TicksPerSecond-1), clock)

	mine, theirs := r.Column(0, 2, 104), r.Column(1, 2, 104)
	phase := mine.Left(230, 0).Shift(14, 0)
	seen := theirs.Right(sim.DeckSize*31+8, 6)
	for side, s := range [2]sim.Seat{seat, seat.Other()} {
		cut, rest, style := mine.Right, &mine, ui.Strong.Right()
		if side == 1 {
			cut, rest, style = theirs.Left, &theirs, ui.Strong
		}
		badge := cut(62, 10).Centred(62, 32)
		a.Box(badge, [2]float64{16, 5}[side], ui.Mix(a.team(side), ui.Ink, 0.35))
		a.icon(badge.Shift(-12, 0).Centred(22, 22), "crown")
		a.Text(badge.Shift(13, 0), fmt.Sprint(score[s]), ui.Heading.Sized(21).In(ui.Cream).Centre().Outlined())
		name := m.setup.Labels()[s]
		if m.setup.Levels[0] != m.setup.Levels[1] {
			a.Text(cut(40, 4), fmt.Sprint("Lv ", m.setup.Levels[s]), ui.Small.Centre().In(ui.Gold))
		}
		a.Text(*rest, name, style)
	}

	text := rateName(m.rules.Mode.RateAt(st.Tick))
	if overtime {
		text = "Sudden death  " + text
	}
	if ping {
		a.Text(phase.Left(58, 0), fmt.Sprint(m.pic.Ping.Milliseconds(), " ms"), ui.Small)
	}
	a.Text(phase, text, ui.Strong.Sized(15).In(ui.Gold))
	// Cards fill in from the left in the order of their slots, which tells nothing of the rest.
	shown := 0
	cell := func(i int) ui.Rect { return ui.Rect{X: seen.X + float64(i)*31, Y: seen.Y + 3, W: 29, H: 33} }
	for _, card := range st.Sides[seat.Other()].Player.Deck {
		if card.Kind != 0 {
			a.card(cell(shown), face{pack: m.setup.Pack, card: card, side: 1})
			if cell(shown).Contains(a.In.Mouse) {
				a.tip(ui.Point{X: cell(shown).Middle().X, Y: 62}, m.setup.Pack.CardName(card))
			}
			shown++
		}
	}
	for i := shown; i < sim.DeckSize; i++ {
		a.card(cell(i), face{})
	}
}

// energyBar draws a seat's energy, of which the top part is held for plays on their way.
func (a *App) energyBar(r ui.Rect, content *sim.Content, energy, held float64) {
	number := r.Left(r.H*2.6, 2)
	a.icon(number.Left(r.H*1.2, 0).Centred(r.H*1.3, r.H*1.3), "energy")
	a.Text(number, fmt.Sprint(int(energy-held)), ui.Heading.Sized(r.H).Centre())
	a.Fill(r, 6, ui.Ink)
	most := int(content.Tuning.MaxEnergy)
	for i := range most {
		cell := r.Inset(3).Column(i, most, 3)
		part := func(upTo float64, c ui.Colour) {
			filled := cell
			filled.W *= max(0, min(upTo-float64(i), 1))
			a.Fill(filled, 3, c)
		}
		a.Fill(cell, 3, ui.Mix(ui.Well, ui.Timber, 0.3))
		part(energy, ui.Fade(ui.Cream, 0.3))
		part(energy-held, ui.Mix(ui.Gold, ui.Timber, 0.55))
		part(math.Floor(energy-held), ui.Gold)
	}
}

// energyOf returns a seat's energy, moving smoothly between ticks.
func (m *arena) energyOf(seat sim.Seat) float64 {
	now, prev := float64(m.pic.Now.Sides[seat].Player.Energy), float64(m.pic.Prev.Sides[seat].Player.Energy)
	return min(now, prev+(now-prev)*m.pic.Blend) / float64(m.rules.Content.Units(1))
}

const handWidth = 290

// drawBothHands shows an onlooker each seat's hand, as far as it is known, and its energy.
func (a *App) drawBothHands(r ui.Rect, m *arena, seat sim.Seat) {
	for side, s := range [2]sim.Seat{seat, seat.Other()} {
		area := r.Column(side, 2, r.W-2*handWidth)
		a.energyBar(area.Bottom(18, 6), m.rules.Content, m.energyOf(s), 0)
		for i, slot := range m.pic.Now.Sides[s].Player.Order[:sim.HandSize+1] {
			cell := area.Column(i, sim.HandSize+1, 8)
			if i == sim.HandSize {
				cell = cell.Centred(cell.W*0.7, cell.H*0.7)
			}
			a.card(cell, face{pack: m.setup.Pack, card: m.pic.Decks[s][slot], side: side, dimmed: i == sim.HandSize})
		}
	}
}

// board paints a bar, with an edge toward the arena.
func (a *App) board(r ui.Rect, edgeOnTop bool) {
	cut := r.Bottom
	if edgeOnTop {
		cut = r.Top
	}
	a.Fill(cut(2, 0), 0, ui.Ink)
	a.Fill(cut(3, 0), 0, ui.Timber)
	a.Fill(r, 0, ui.Bark)
}

// shortcut is a button that takes no focus, since in a match the keys are for playing.
func (a *App) shortcut(r ui.Rect, label, key string) (used bool) {
	c := ui.Timber
	if r.Contains(a.In.Mouse) {
		c, used = ui.Mix(c, ui.Cream, 0.14), a.In.Pressed
	}
	a.Box(r, 8, c)
	r = r.Centred(r.W-18, r.H)
	a.Text(r.Right(a.Width(key, ui.Small.Sized(13))+2, 4), key, ui.Small.Sized(13).Right())
	a.Text(r, label, ui.Strong.Sized(15))
	if used {
		a.OnPress()
	}
	return used
}
