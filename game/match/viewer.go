package match

import (
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// Viewer plays a replay back.
type Viewer struct {
	*Session
	replay   *replay.Replay
	timeline *replay.Timeline
	watch    stopwatch
	until    sim.Tick
	turn     sim.Turn
}

// View starts a replay at a tick: playing if that is the start, else paused.
func View(r *replay.Replay, tick sim.Tick, opts Options) *Viewer {
	v := &Viewer{Session: newSession(opts), replay: r, timeline: replay.NewTimeline(r), watch: stopwatch{speed: 1, paused: tick > 0}}
	t := newTable(r.Setup)
	t.decks, t.replay.Date = r.Decks, r.Date
	v.begin(t, 0)
	v.status.Watching = true
	v.seek(tick)
	v.advance(time.Now())
	v.start(v)
	return v
}

// Pause stops or restarts the playback.
func (v *Viewer) Pause(paused bool) { v.post(func() { v.watch.paused = paused }) }

// SetSpeed sets how many times faster than life the playback runs.
func (v *Viewer) SetSpeed(speed float64) { v.post(func() { v.watch.speed = speed }) }

// Seek moves to a tick.
func (v *Viewer) Seek(tick sim.Tick) { v.post(func() { v.seek(tick) }) }

// Step pauses the playback and moves it by some ticks, forward or back.
func (v *Viewer) Step(ticks sim.Tick) {
	v.post(func() {
		v.watch.paused = true
		v.seek(v.table.st.Tick + ticks)
	})
}

func (v *Viewer) seek(tick sim.Tick) {
	t := v.table
	v.timeline.Seek(t.st, tick)
	v.watch.set(t.st.Tick)
	if t.stage != nil {
		t.stage.jump(t.st)
	}
}

// playback is the source that reads a viewer's replay.
type playback struct{ *Viewer }

func (p playback) Next() (sim.Turn, bool) {
	st := p.table.st
	if st.Tick >= min(p.until, p.timeline.Last) {
		return sim.Turn{}, false
	}
	p.replay.Turn(st, &p.turn)
	return p.turn, true
}

func (p playback) Reached(*sim.State) {
	// The replay is already written, so the table's own record is not needed.
	p.table.replay.Inputs, p.table.replay.Checkpoints = nil, nil
}

func (v *Viewer) advance(now time.Time) (wake time.Duration) {
	v.until, wake = v.watch.read(now)
	v.table.run(playback{v})
	if last := v.timeline.Last; v.until > last {
		v.watch.paused = true
		v.watch.set(last)
	}
	v.status.Paused = v.watch.paused
	v.show(v.watch.clock, v.watch.rate())
	return max(wake, lockstep.TickTime/8)
}

func (v *Viewer) snapshot() *replay.Replay {
	if v.table.st.Tick == v.timeline.Last {
		return v.replay
	}
	return v.replay.Until(v.table.st.Tick, replay.InProgress)
}

func (*Viewer) play(sim.Input) {}

func (v *Viewer) quit() { v.close(nil) }

func (*Viewer) release() {}
