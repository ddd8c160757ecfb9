package scene

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/internal/stats"
	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
)

var (
	speeds     = []float64{0.25, 0.5, 1, 2, 4, 8, 16}
	speedNames = []string{"¼×", "½×", "1×", "2×", "4×", "8×", "16×"}
)

// viewer is the screen of a replay.
type viewer struct {
	*App
	arena
	match *match.Viewer
	stats *stats.Match
	seat  sim.Seat
	speed int
}

// Open shows a replay, or a report at its moment.
func (a *App) Open(doc replay.Document) { a.open(doc, nil) }

func (a *App) open(doc replay.Document, err error) {
	if err == nil && doc.Replay == nil {
		err = replay.ErrNoMatch
	}
	if err != nil {
		a.fail("That replay cannot be opened", err)
		return
	}
	tick := sim.Tick(0)
	if doc.Report != nil {
		tick = *doc.Report.Tick
	}
	if v := doc.Verify(); v.Outcome == replay.Invalid {
		a.toast("This replay does not hold: "+string(v.Reason)+".", true)
	}
	a.dropBackdrop()
	a.push(&viewer{App: a, match: match.View(doc.Replay, tick, a.unrecorded()), stats: stats.Of(doc.Replay), speed: slices.Index(speeds, 1)})
}

func (v *viewer) session() *match.Session { return v.match.Session }

func (v *viewer) close() {
	v.arena.close()
	v.retire(v.match.Session)
}

func (v *viewer) frame() {
	v.refresh(v.match.Session)
	t, area := v.stats, v.Canvas
	top, bar := area.Top(topBar, 0), area.Bottom(188, 0)
	v.draw(v.App, area, v.seat)
	if speeds[v.speed] <= 2 {
		v.sound.Notice(v.pic.Events, v.rules.Content, v.seat, true)
	}
	v.drawTopBar(top, &v.arena, v.seat, false)
	if v.pic.Now.Tick == t.Last {
		v.tip(ui.Point{X: area.Middle().X, Y: area.Y + 30}, lookOf(t.Result, t.Labels(), v.seat, true).title+". "+t.Result.Explain(t.Labels()))
	}
	v.board(bar, true)
	bar = bar.Inset(14)
	hands := bar.Top(80, 8)
	v.drawBothHands(hands, &v.arena, v.seat)
	v.drawGraph(hands.Centred(hands.W-2*handWidth-28, hands.H), t, v.seat, v.pic.Now.Tick)
	v.controls(bar.Bottom(36, 6))
	v.timeline(bar)
}

func (v *viewer) controls(r ui.Rect) {
	atEnd := v.pic.Now.Tick == v.stats.Last
	if v.Button(r.Left(90, 16), "Back") || v.In.Back() {
		v.later = v.pop
	}
	v.Prefer("play")
	if v.Key("play", r.Left(100, 6), either(v.pic.Paused, "Play", "Pause"), ui.Leaf) || v.does(pause) {
		if atEnd {
			v.match.Seek(0)
		}
		v.match.Pause(!v.pic.Paused)
	}
	if v.Button(r.Left(76, 6), "− Tick") || v.In.Take(ebiten.KeyComma) {
		v.match.Step(-1)
	}
	if v.Button(r.Left(76, 6), "+ Tick") || v.does(step) {
		v.match.Step(1)
	}
	faster := v.In.Axis(ebiten.KeyMinus, ebiten.KeyEqual)
	v.speed = max(0, min(v.speed+faster, len(speeds)-1))
	if v.Choice(r.Left(110, 14), "", speedNames, &v.speed) || faster != 0 {
		v.match.SetSpeed(speeds[v.speed])
	}
	share, branch, flip := r.Right(116, 6), r.Right(146, 6), r.Right(120, 6)
	if v.Button(flip, "Other side") || v.does(switchSide) {
		v.seat = v.seat.Other()
	}
	if v.pic.Now.Over() {
		v.Disabled(branch, "Play from here")
	} else if v.Button(branch, "Play from here") {
		v.match.Pause(true)
		v.offerTakeOver(v.pic.Now.Tick)
	}
	if v.Button(share, "Copy code") {
		v.share(v.stats.Replay)
	}
	v.Text(r, fmt.Sprintf("%s / %s   tick %d", replay.Clock(v.pic.Now.Tick), replay.Clock(v.stats.Last), v.pic.Now.Tick), ui.Small)
}

// timeline marks the viewer's side's plays above the track and the other's below it.
func (v *viewer) timeline(r ui.Rect) {
	t, track, tick := v.stats, r.Centred(r.W-16, 8), int(v.pic.Now.Tick)
	touch, moved := v.Scrub("timeline", track, &tick, int(t.Last), 5*sim.TicksPerSecond)
	if moved {
		v.match.Seek(sim.Tick(tick))
	}
	at := func(tick sim.Tick) ui.Point {
		return ui.Point{X: track.X + track.W*float64(tick)/float64(max(t.Last, 1)), Y: track.Middle().Y}
	}
	v.Fill(track, 4, ui.Ink)
	v.Fill(ui.Rect{X: track.X, Y: track.Y, W: at(sim.Tick(tick)).X - track.X, H: track.H}, 4, ui.Dim)
	for _, towers := range []bool{false, true} {
		for _, m := range t.Marks {
			side := int(m.Seat ^ v.seat)
			if m.Tower && towers {
				v.Box(at(m.Tick).Around(26, 26), 13, v.team(side))
				v.icon(at(m.Tick).Around(20, 20), "tower")
			} else if !m.Tower && !towers {
				v.Fill(at(m.Tick).Around(3, 8).Shift(0, float64(20*side-10)), 0, v.team(side))
			}
		}
	}
	knob := at(sim.Tick(tick)).Around(12, 26)
	v.Ring(touch, knob, 5)
	v.Box(knob, 5, ui.Gold)
}

func (v *viewer) offerTakeOver(tick sim.Tick) {
	seat, level, r := int(v.seat), slices.Index(opponents, bot.Normal), v.stats.Replay
	names := r.Labels()
	var start func() *battle
	start = func() *battle {
		o := match.TakeOver(r, tick, sim.Seat(seat), v.name(), opponents[level])
		b := newLocalBattle(v.App, match.Start(o, sim.Seat(seat), 0, v.Options()))
		b.rematch = func() { v.replace(start()) }
		return b
	}
	v.ask(func() {
		box := v.Dialog("Play on from "+replay.Clock(tick), 520, 300)
		v.Choice(box.Top(rowHeight, rowGap), "Take the seat of", names[:], &seat)
		v.Choice(box.Top(rowHeight, rowGap), "Against", opponentNames, &level)
		buttons := box.Bottom(46, 0)
		v.Paragraph(box, "A replay holds only the cards that were played. Any others are replaced with cards drawn by its seed.", ui.Small)
		if v.Button(buttons.Column(0, 2, 12), "Cancel") || v.In.Back() {
			v.ask(nil)
		}
		if v.Primary(buttons.Column(1, 2, 12), "Take over") {
			v.push(start())
		}
	})
}
