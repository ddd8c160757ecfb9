package match

import (
	"slices"

	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// signedMatch is a peer match as a player or a spectator has it.
type signedMatch interface {
	End() *lockstep.End
	Record() *proof.Record
}

// signed returns the table's replay with its proof, cut at the match's end if it has one.
func (t *table) signed(m signedMatch) *replay.Replay {
	r, end, record := t.snapshot(), m.End(), m.Record()
	if end != nil && end.Cause != lockstep.PlayedOut {
		r = t.replay.Until(end.Tick, replay.Reason(end.Cause))
	}
	if record.Disputed != nil || record.Fault != nil {
		r.Result.Outcome = replay.Void
	}
	// Only what both sides agreed on is stated as fact.
	r.Checkpoints = slices.DeleteFunc(r.Checkpoints, func(c replay.Checkpoint) bool {
		return !r.Result.Decided() && (record.Agreed == nil || c.Tick > record.Agreed[0].Tick)
	})
	r.Proof = record
	return r
}

// result returns the end of a peer match.
func (t *table) result(m signedMatch) Result {
	r, end := t.signed(m), m.End()
	st := t.trace.State(end.Tick)
	if st == nil {
		st = t.st
	}
	v := replay.VerdictOf(st)
	v.Result, v.Hash = r.Result, end.Hash
	v.Signed = r.Result.Decided() && r.Proof.Agreed != nil && r.Proof.Agreed[0].Tick == end.Tick
	if r.Result.Outcome == replay.Void {
		v.AtFault = r.Verify().AtFault
	}
	return Result{Verdict: v, Replay: r, Detail: end.Detail}
}
