// Package replay is a match as data: the replay file, share codes and bug
// reports, and what can be learnt by simulating one again, which is seeking,
// verifying and diagnosing a void. It needs no display and no network.
package replay

import (
	"slices"
	"time"

	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// Format is the version of the replay file.
const Format = 1

// Setup is all that is fixed before a match's first tick.
type Setup struct {
	RulesVersion int
	Pack         *pack.Pack
	Map          *pack.Map // for a generated map, the one that Seed gives
	Mode         pack.Mode
	Seed         uint32
	Names        [2]string
	Levels       [2]int32
}

// Rules returns the rules that the match is played by.
func (s *Setup) Rules() *sim.Rules {
	rules := s.Pack.Rules(s.Mode, s.Map)
	rules.Version = s.RulesVersion
	return rules
}

// Labels returns the players' names, made distinct if they are the same.
func (s *Setup) Labels() [2]string {
	if s.Names[0] == s.Names[1] {
		return [2]string{s.Names[0] + " 1", s.Names[1] + " 2"}
	}
	return s.Names
}

// Start returns the State at tick 0.
func (s *Setup) Start() *sim.State { return sim.NewState(s.Rules(), sim.NewSetup(s.Seed, s.Levels)) }

// Checkpoint is the hash of the State at a tick.
type Checkpoint struct {
	Tick sim.Tick
	Hash sim.Hash
}

// Replay is a recorded match. Until [Replay.Verify] has passed it, all in it is a claim.
type Replay struct {
	Setup
	Date        time.Time
	Decks       [2]sim.Deck // the slots that were opened
	Inputs      []sim.Input // in the order in which they apply
	Checkpoints []Checkpoint
	Result      Result
	Proof       *proof.Record // of a peer match
	Evidence    *Evidence     // of a desync
}

// Record adds a turn that is about to be run.
func (r *Replay) Record(turn sim.Turn) {
	for _, o := range turn.Openings {
		r.Decks[o.Seat][o.Slot] = o.Card
	}
	first := len(r.Inputs)
	r.Inputs = append(r.Inputs, turn.Inputs...)
	slices.SortFunc(r.Inputs[first:], sim.CompareInputs)
}

// inputsBefore returns how many inputs have a tick below the given one.
func (r *Replay) inputsBefore(tick sim.Tick) int {
	n, _ := slices.BinarySearchFunc(r.Inputs, tick, func(in sim.Input, t sim.Tick) int { return int(in.Tick - t) })
	return n
}

// Turn fills in the turn that the replay has for the step from a State.
func (r *Replay) Turn(st *sim.State, turn *sim.Turn) {
	turn.Reset()
	for _, in := range r.Inputs[r.inputsBefore(st.Tick):] {
		if in.Tick != st.Tick {
			break
		}
		// A slot played twice on its first tick is opened once.
		if slices.ContainsFunc(turn.Openings, func(o sim.Opening) bool { return o.Seat == in.Seat && o.Slot == in.Slot }) {
			turn.Inputs = append(turn.Inputs, in)
		} else {
			turn.Add(st, in, &r.Decks[in.Seat])
		}
	}
}

// Until returns a copy that stops at a tick, unfinished and without proof.
func (r *Replay) Until(tick sim.Tick, why Reason) *Replay {
	cut := &Replay{
		Setup: r.Setup, Date: r.Date, Inputs: slices.Clone(r.Inputs[:r.inputsBefore(tick)]),
		Checkpoints: slices.DeleteFunc(slices.Clone(r.Checkpoints), func(c Checkpoint) bool { return c.Tick > tick }),
		Result:      Result{Outcome: Unfinished, Reason: why, Ticks: tick},
	}
	for _, in := range cut.Inputs {
		if in.Slot != sim.Resign {
			cut.Decks[in.Seat][in.Slot] = r.Decks[in.Seat][in.Slot]
		}
	}
	return cut
}

// simulate runs the replay up to a tick or to its end. It shows visit the State
// at tick 0 and after each step, with that step's turn and events.
func (r *Replay) simulate(until sim.Tick, visit func(*sim.State, sim.Turn, []sim.Event)) *sim.State {
	s, st := sim.New(r.Rules()), r.Start()
	var turn sim.Turn
	for visit(st, turn, nil); st.Tick < until && !st.Over(); {
		r.Turn(st, &turn)
		visit(st, turn, s.Step(st, turn))
	}
	return st
}

// MapPledge returns what signed terms hold for a map: its digest, or zero for
// a generated one, which is not known until the seed is.
func MapPledge(m *pack.Map) proof.Digest {
	if m.ID == pack.RandomMap {
		return proof.Digest{}
	}
	return proof.Digest(m.Digest)
}
