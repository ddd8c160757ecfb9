package replay

import (
	"context"
	"fmt"

	"bridgehead/sim"
)

// keyframeTicks is how often a timeline keeps the State.
const keyframeTicks = 50

// Timeline is a replay prepared for seeking.
type Timeline struct {
	Last sim.Tick // the last tick that the replay reaches

	replay    *Replay
	sim       *sim.Sim
	keyframes [][]byte
}

// NewTimeline simulates a replay once through.
func NewTimeline(r *Replay) *Timeline {
	t, _ := NewTimelineContext(context.Background(), r, func(sim.Tick) {})
	return t
}

// NewTimelineContext is [NewTimeline] for a replay that may be slow to simulate.
// It tells progress each tick that it reaches, and fails only if the context ends.
func NewTimelineContext(ctx context.Context, r *Replay, progress func(sim.Tick)) (*Timeline, error) {
	t := &Timeline{replay: r, sim: sim.New(r.Rules())}
	t.Last = r.simulateWhile(ctx, r.Result.Ticks, func(st *sim.State, _ sim.Turn, _ []sim.Event) {
		if st.Tick%keyframeTicks == 0 {
			t.keyframes = append(t.keyframes, st.Encode(nil))
		}
		progress(st.Tick)
	}).Tick
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// Seek sets st to the match at a tick, or at the nearest that the replay has.
// It is not safe for concurrent use.
func (t *Timeline) Seek(st *sim.State, tick sim.Tick) {
	tick = max(0, min(tick, t.Last))
	if err := st.Decode(t.keyframes[tick/keyframeTicks]); err != nil {
		panic(fmt.Sprintf("replay: a keyframe does not decode: %v", err))
	}
	var turn sim.Turn
	for st.Tick < tick {
		t.replay.Turn(st, &turn)
		t.sim.Step(st, turn)
	}
}
