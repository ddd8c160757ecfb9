package view

import (
	"bridgehead/game/internal/model"
	"bridgehead/game/internal/stats"
	"bridgehead/game/internal/ui"
	"bridgehead/game/replay"
	"bridgehead/sim"
)

// grid rules a plot at empty, half and full, and at each minute.
func (p *Painter) grid(box ui.Rect, last sim.Tick) {
	const minute = 60 * sim.TicksPerSecond
	for half := range 3 {
		p.Fill(ui.Rect{X: box.X, Y: box.Y + box.H*float64(half)/2, W: box.W, H: 1.4}, 0, ui.Bark)
	}
	for tick := sim.Tick(minute); tick < last; tick += minute * (1 + last/(6*minute)) {
		x := box.X + box.W*float64(tick)/float64(last)
		p.Fill(ui.Rect{X: x, Y: box.Y, W: 1.4, H: box.H}, 0, ui.Bark)
		p.Text(ui.Rect{X: x - 38, Y: box.Y + box.H - 13, W: 35, H: 12}, replay.Clock(tick), ui.Small.Sized(11).Right())
	}
}

// Graph plots both sides' tower health and energy over a match, with a
// line at a tick unless that is negative. The opponent's curves are dashed.
// Until the analysis is done, it shows the progress of that.
func (p *Painter) Graph(r ui.Rect, analysis *model.Analysis, seat sim.Seat, now sim.Tick) {
	t := analysis.Stats
	if t == nil {
		p.Fill(r, 6, ui.Well)
		p.Progress(r, "Reading the match", analysis.Progress())
		return
	}
	most := float64(t.Pack.Content.Tuning.MaxEnergy)
	for i, plot := range []struct {
		title string
		value func(s stats.Sample, seat sim.Seat) float64
	}{
		{"Tower health", func(s stats.Sample, seat sim.Seat) float64 { return s.Health[seat] }},
		{"Energy", func(s stats.Sample, seat sim.Seat) float64 { return s.Energy[seat] / most }},
	} {
		box := r.Column(i, 2, 12)
		p.Fill(box, 6, ui.Well)
		box = box.Inset(6)
		head := box.Top(15, 7)
		p.Text(head.Left(90, 0), plot.title, ui.Small.Sized(13))
		p.grid(box, t.Last)
		stride := 1 + len(t.Samples)/int(box.W/4)
		at := func(n int, s sim.Seat) ui.Point {
			n = min(n, len(t.Samples)-1)
			return ui.Point{X: box.X + box.W*float64(n)/float64(max(len(t.Samples)-1, 1)), Y: box.Y + box.H*(1-plot.value(t.Samples[n], s))}
		}
		for side, s := range [2]sim.Seat{seat, seat.Other()} {
			c := ui.Mix(p.Team(side), ui.Cream, 0.2)
			for n := 0; n < len(t.Samples)-1; n += stride {
				if side == 0 || n/stride%3 != 2 {
					p.Line(at(n, s), at(n+stride, s), 2.4, c)
				}
			}
			if key := head.Column(side, 2, 8); key.W > 90 {
				p.Text(key.Left(26, 2), [2]string{"——", "- - -"}[side], ui.Strong.Sized(11).In(c))
				p.Text(key, t.Labels()[s], ui.Small.Sized(13).In(c))
			}
		}
		if now >= 0 {
			p.Fill(ui.Rect{X: box.X + box.W*float64(now)/float64(max(t.Last, 1)) - 1, Y: box.Y, W: 2, H: box.H}, 0, ui.Cream)
		}
	}
}
