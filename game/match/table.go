package match

import (
	"bridgehead/game/replay"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/fixed"
)

// source is where a match's turns come from.
type source interface {
	// Next returns the next tick's turn, if that tick should run now.
	Next() (sim.Turn, bool)
	// Reached is shown the State at tick 0 and after every step.
	Reached(*sim.State)
}

// table is one match being played and recorded.
type table struct {
	replay *replay.Replay
	sim    *sim.Sim
	st     *sim.State

	bots  [2]bot.Bot
	decks [2]sim.Deck // of the seats played here
	delay sim.Tick
	play  func(sim.Input) bool // takes a bot's play

	desyncAt sim.Tick
	trace    *replay.Trace // of a match that can go void
	stage    *stage        // unless nobody is looking
}

func newTable(setup replay.Setup) *table {
	return &table{replay: &replay.Replay{Setup: setup}, sim: sim.New(setup.Rules()), st: setup.Start()}
}

// run steps the match for as long as its source has turns.
func (t *table) run(src source) {
	for turn, ok := src.Next(); ok; turn, ok = src.Next() {
		for seat, b := range t.bots {
			if b == nil {
				continue
			}
			if in, ok := b.Play(bot.View{State: t.st, Seat: sim.Seat(seat), Deck: &t.decks[seat], Delay: t.delay}); ok {
				in.Tick, in.Seat = t.st.Tick+t.delay, sim.Seat(seat)
				t.play(in)
			}
		}
		t.replay.Record(turn)
		if t.stage != nil {
			t.stage.before = *t.st
		}
		events := t.sim.Step(t.st, turn)
		if t.st.Tick == t.desyncAt {
			injectDesync(t.st)
		}
		if t.stage != nil {
			t.stage.confirm(t.st.Tick, turn, events)
		}
		t.reached(src)
	}
}

func (t *table) reached(src source) {
	if t.st.Tick%proof.CheckpointTicks == 0 || t.st.Over() {
		t.replay.Checkpoints = append(t.replay.Checkpoints, replay.Checkpoint{Tick: t.st.Tick, Hash: t.st.Hash()})
	}
	if t.trace != nil {
		t.trace.Add(t.st)
	}
	src.Reached(t.st)
}

// snapshot returns the replay so far, sharing nothing that will change.
func (t *table) snapshot() *replay.Replay {
	r := t.replay.Until(t.st.Tick, replay.InProgress)
	r.Result = replay.ResultOf(t.st)
	return r
}

// injectDesync is the deliberate bug: it takes one hit point from the
// healthiest tower, which is the least likely to fall and so hide the loss.
func injectDesync(st *sim.State) {
	var victim *sim.Body
	for _, i := range []int{1, 2, sim.KeepIndex} {
		for seat := range st.Sides {
			b := &st.Sides[seat].Buildings[i]
			if b.Health > fixed.One && (victim == nil || i != sim.KeepIndex && b.Health > victim.Health) {
				victim = b
			}
		}
	}
	if victim != nil {
		victim.Health -= fixed.One
	}
}
