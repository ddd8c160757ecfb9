package match

import (
	"time"

	"bridgehead/game/internal/runner"
	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// Viewer plays a replay back.
type Viewer struct {
	*Session
	replay   *replay.Replay
	timeline *replay.Timeline
	watch    runner.Stopwatch
	until    sim.Tick
	turn     sim.Turn
}

// View starts a replay at a tick: playing if that is the start, else paused.
func View(r *replay.Replay, tick sim.Tick, opts Options) *Viewer {
	v := &Viewer{Session: newSession(opts), replay: r, timeline: replay.NewTimeline(r), watch: runner.Stopwatch{Speed: 1, Paused: tick > 0}}
	run := runner.New(r.Setup)
	run.Players.Decks = r.Decks
	v.begin(run, 0, "")
	v.status.Watching = true
	v.seek(tick)
	v.advance(time.Now())
	v.start(v)
	return v
}

// Pause stops or restarts the playback.
func (v *Viewer) Pause(paused bool) { v.loop.Post(func() { v.watch.Paused = paused }) }

// SetSpeed sets how many times faster than life the playback runs.
func (v *Viewer) SetSpeed(speed float64) { v.loop.Post(func() { v.watch.Speed = speed }) }

// Seek moves to a tick.
func (v *Viewer) Seek(tick sim.Tick) { v.loop.Post(func() { v.seek(tick) }) }

// Step pauses the playback and moves it by some ticks, forward or back.
func (v *Viewer) Step(ticks sim.Tick) {
	v.loop.Post(func() {
		v.watch.Paused = true
		v.seek(v.runner.State.Tick + ticks)
	})
}

func (v *Viewer) seek(tick sim.Tick) {
	v.timeline.Seek(v.runner.State, tick)
	v.watch.Set(v.runner.State.Tick)
	v.runner.Jump()
}

// playback is the source that reads a viewer's replay.
type playback struct{ *Viewer }

func (p playback) Next() (sim.Turn, bool) {
	st := p.runner.State
	if st.Tick >= min(p.until, p.timeline.Last) {
		return sim.Turn{}, false
	}
	p.replay.Turn(st, &p.turn)
	return p.turn, true
}

func (p playback) Reached(*sim.State) {
	// The replay is already written, so the runner's own record is not needed.
	p.runner.Replay.Inputs, p.runner.Replay.Checkpoints = nil, nil
}

func (v *Viewer) advance(now time.Time) (wake time.Duration) {
	v.until, wake = v.watch.Read(now)
	v.runner.Run(playback{v})
	if last := v.timeline.Last; v.until > last {
		v.watch.Paused = true
		v.watch.Set(last)
	}
	v.status.Paused = v.watch.Paused
	v.show(v.watch.Clock, v.watch.Rate())
	return max(wake, lockstep.TickTime/8)
}

func (v *Viewer) snapshot() *replay.Replay {
	if v.runner.State.Tick == v.timeline.Last {
		return v.replay
	}
	return v.replay.Until(v.runner.State.Tick, replay.InProgress)
}

func (*Viewer) play(sim.Input) {}

func (v *Viewer) quit() { v.close(nil) }

func (*Viewer) release() {}
