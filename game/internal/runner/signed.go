package runner

import (
	"slices"

	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Signed is a match whose parties sign what they play, as a player or a spectator has it.
type Signed interface {
	End() *lockstep.End
	Record() *proof.Record
}

// NewSigned returns a match at tick 0 that keeps its recent States, in case it goes void.
func NewSigned(setup replay.Setup) *Runner {
	r := New(setup)
	r.trace = new(replay.Trace)
	return r
}

// SignedSnapshot returns the replay with its proof, cut at the match's end if it has one.
func (r *Runner) SignedSnapshot(m Signed) *replay.Replay {
	file, end, record := r.Snapshot(), m.End(), m.Record()
	if end != nil && end.Cause != lockstep.PlayedOut {
		file = r.Replay.Until(end.Tick, replay.Reason(end.Cause))
	}
	if record.Disputed != nil || record.Fault != nil {
		file.Result.Outcome = replay.Void
	}
	// Only what both sides agreed on is stated as fact.
	file.Checkpoints = slices.DeleteFunc(file.Checkpoints, func(c replay.Checkpoint) bool {
		return !file.Result.Decided() && (record.Agreed == nil || c.Tick > record.Agreed[0].Tick)
	})
	file.Proof = record
	return file
}

// Ending is how a signed match ended.
type Ending struct {
	Verdict replay.Verdict
	Replay  *replay.Replay
	Detail  string // more than the reason says, if anything
}

// Ending returns the end of a match that has one.
func (r *Runner) Ending(m Signed) Ending {
	file, end := r.SignedSnapshot(m), m.End()
	st := r.trace.State(end.Tick)
	if st == nil {
		st = r.State
	}
	v := replay.VerdictOf(st)
	v.Result, v.Hash = file.Result, end.Hash
	v.Signed = file.Result.Decided() && file.Proof.Agreed != nil && file.Proof.Agreed[0].Tick == end.Tick
	if file.Result.Outcome == replay.Void {
		v.AtFault = file.Verify().AtFault
	}
	return Ending{v, file, end.Detail}
}

// Evidence returns what a seat computed up to a disputed checkpoint.
func (r *Runner) Evidence(seat sim.Seat, disputed sim.Tick) *replay.Evidence {
	return r.trace.Evidence(seat, disputed)
}
