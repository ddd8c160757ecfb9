package scene

import (
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/render"
	"bridgehead/sim"
)

func cardRect(bar ui.Rect, place int) ui.Rect {
	return ui.Rect{X: bar.Middle().X - 190 + float64(place)*98, Y: bar.Y + 13, W: 86, H: 88}
}

// above returns the point over a play's place, for a label.
func (b *battle) above(in sim.Input) ui.Point {
	x, y := b.field.ToScreen(in.Pos())
	at := b.Point(x, y-2.2*b.field.TileSize())
	at.Y = max(at.Y, topBar+18)
	return at
}

func (b *battle) drawPlays() {
	h := &b.hand
	for _, in := range b.onTheirWay() {
		b.field.DrawGhost(b.Screen, b.cardIn(in.Slot), in)
	}
	if q := h.queued; q != nil {
		b.field.DrawGhost(b.Screen, b.cardIn(q.Slot), *q)
		b.tip(b.above(*q), "Waiting for energy")
	}
	if h.chosen != noCard {
		in := b.chosenPlay()
		b.field.DrawAim(b.Screen, &b.pic.Now, render.Aim{Card: b.cardIn(in.Slot), Input: in, ShowCursor: h.aiming, Legal: b.judge(in) == ""})
	}
	if b.Now.Sub(h.refusedAt) < 1600*time.Millisecond {
		b.tip(b.above(h.aim), h.refusal)
	}
}

func (b *battle) drawHand(bar ui.Rect) {
	h, p := &b.hand, b.setup.Pack
	perEnergy, spare := float64(p.Content.Units(1)), b.spare()
	first, last := cardRect(bar, 0), cardRect(bar, sim.HandSize-1)
	next := ui.Rect{X: first.X - 84, Y: first.Y + 30, W: 54, H: 56}
	b.Text(next.Shift(0, -42), "Next", ui.Small.Centre())
	b.card(next, face{pack: p, card: b.cardIn(b.me().Order[sim.HandSize])})

	about := ui.Rect{X: last.X + last.W + 22, Y: first.Y - 2, W: min(290, bar.W/2-212-170), H: 112}
	described := h.chosen
	for i, slot := range b.me().Order[:sim.HandSize] {
		r, f := cardRect(bar, i), face{pack: p, card: b.cardIn(slot), dimmed: spare < b.cost(slot)}
		if r.Contains(b.In.Mouse) {
			described = i
		}
		if b.committed(slot) || h.queued != nil && h.queued.Slot == slot {
			b.Box(r, 8, ui.Well)
			continue
		}
		if i == h.chosen {
			r, f.frame = r.Shift(0, -10), ui.Gold
			b.Fill(r.Inset(-3), 11, ui.Cream)
		}
		if b.card(r, f); f.dimmed {
			meter := ui.Rect{X: r.X + 5, Y: r.Y + r.H - 11, W: (r.W - 10) * float64(spare) / float64(b.cost(slot)), H: 6}
			b.Fill(meter, 0, ui.Gold)
		}
		name, style := b.keyName(firstCard+action(i)), ui.Strong.Sized(13).Centre()
		width := min(r.W-30, max(20, b.Width(name, style)+10))
		key := ui.Rect{X: r.X + r.W - width + 2, Y: r.Y - 2, W: width, H: 20}
		b.Box(key, 5, ui.Well)
		b.Text(key, name, style)
	}
	if described != noCard {
		card := b.cardIn(b.me().Order[described])
		b.Text(about.Top(24, 0), p.CardName(card), ui.Strong.Sized(16).In(ui.Gold))
		b.Paragraph(about, p.Kinds[card.Kind].About, ui.Small.Sized(14))
	}
	energy := b.energyOf(b.seat)
	held := min(energy, float64(b.me().Energy-spare)/perEnergy)
	b.energyBar(ui.Rect{X: first.X - 60, Y: first.Y + first.H + 6, W: last.X + last.W - first.X + 60, H: 22}, p.Content, energy, held)
}
