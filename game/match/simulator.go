package match

import (
	"math"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

// Simulator plays offline matches at full speed on the caller's goroutine,
// and reuses its memory from one to the next.
type Simulator struct {
	// Visit, if set, is shown the State at tick 0 and after every step.
	Visit func(*sim.State)
	// desyncAt, if not zero, is the tick of the deliberate bug.
	desyncAt sim.Tick

	sim *sim.Sim
}

type visited struct {
	*queue
	visit func(*sim.State)
}

func (v visited) Reached(st *sim.State) {
	if v.visit != nil {
		v.visit(st)
	}
}

// Play plays a match to its end.
func (s *Simulator) Play(o Offline) (*replay.Replay, replay.Verdict) {
	if rules := o.Setup.Rules(); s.sim == nil {
		s.sim = sim.New(rules)
	} else {
		s.sim.Use(rules)
	}
	t := &table{replay: &replay.Replay{Setup: o.Setup}, sim: s.sim, st: o.Setup.Start(), desyncAt: s.desyncAt}
	t.playOut(o, s.Visit)
	t.replay.Result = replay.ResultOf(t.st)
	return t.replay, replay.VerdictOf(t.st)
}

func (t *table) playOut(o Offline, visit func(*sim.State)) {
	src := visited{o.open(t), visit}
	src.until = math.MaxInt32
	src.Reached(t.st)
	t.run(src)
}
