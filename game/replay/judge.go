package replay

import (
	"errors"
	"slices"

	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Verdict is what simulating a replay again shows. Its figures are read off the
// resulting State, never copied from the file.
type Verdict struct {
	Result
	Hash    sim.Hash   `json:"hash"`
	Score   [2]int     `json:"score"`
	Signed  bool       `json:"signed"`   // every party, or the referee, signed this end
	AtFault []sim.Seat `json:"at_fault"` // those whose own signatures convict them

	// Who signed the terms. With no proof, these are zero or empty.
	Protocol int           `json:"protocol"`
	Match    *proof.Digest `json:"match"`
	Keys     []proof.Key   `json:"keys"` // by seat, like Names
	Names    []string      `json:"names"`
	Referee  *proof.Key    `json:"referee"`

	// PartiesAtFault is AtFault as indexes of Keys, in a match of more than two parties.
	PartiesAtFault []int `json:"parties_at_fault,omitempty"`
}

// VerdictOf reads a verdict off a State.
func VerdictOf(st *sim.State) Verdict {
	v := Verdict{Result: ResultOf(st), Hash: st.Hash(), Score: st.Score()}
	v.forgetSignatures()
	return v
}

func (v *Verdict) forgetSignatures() {
	*v = Verdict{Result: v.Result, Hash: v.Hash, Score: v.Score, AtFault: []sim.Seat{}, Keys: []proof.Key{}, Names: []string{}}
}

// Refute turns a verdict into Invalid if err is [Open] or [Decode] finding a file
// false, with the cause as its reason. It reports whether it did.
func (v *Verdict) Refute(err error) bool {
	falsehood := new(falseError)
	if !errors.As(err, &falsehood) {
		return false
	}
	v.Result = Result{Outcome: Invalid, Reason: Reason(falsehood.Cause), Ticks: v.Ticks}
	v.forgetSignatures()
	return true
}

// judge is the one place where a match gets its result, for a player at its end
// and for whoever verifies it later. The replay's plays have led to st, and why
// is the reason to give if neither that nor the proof decides. It takes the proof
// at its word: checking it is the audit's work.
func (r *Replay) judge(st *sim.State, why Reason) Verdict {
	v := VerdictOf(st)
	if !st.Over() {
		v.Reason = why
	}
	signed := r.signedRecord()
	if signed == nil {
		return v
	}
	roster := signed.Roster()
	v.Protocol, v.Match, v.Referee = int(roster.Protocol), &roster.Match, roster.Referee
	for _, party := range bySeat(roster) {
		v.Keys = append(v.Keys, roster.Parties[party].Key)
		v.Names = append(v.Names, roster.Parties[party].Name)
	}
	signed.rule(r, &v)
	return v
}

// bySeat returns the indexes of a roster's parties by seat, and then those that have none.
func bySeat(roster *proof.Roster) (parties []int) {
	for _, seat := range []sim.Seat{0, 1, proof.NoSeat} {
		for party, seated := range roster.Parties {
			if seated.Seat == seat {
				parties = append(parties, party)
			}
		}
	}
	return parties
}

// blame names one of a roster's parties as at fault.
func (v *Verdict) blame(roster *proof.Roster, party int) {
	if seat := roster.Parties[party].Seat; seat != proof.NoSeat {
		v.AtFault = append(v.AtFault, seat)
		slices.Sort(v.AtFault)
	}
	if len(roster.Parties) > 2 {
		v.PartiesAtFault = append(v.PartiesAtFault, slices.Index(bySeat(roster), party))
	}
}

// Conclude returns a peer match as it stopped at a tick: a copy of the replay so
// far with its result and its proof, and the verdict on it. The State is the one
// at that tick, or nil to have it simulated. The reason is used only if the match
// turns out to be unfinished.
func (r *Replay) Conclude(st *sim.State, tick sim.Tick, why Reason, p proof.Proof) (*Replay, Verdict) {
	cut := r.Until(tick, why)
	cut.attach(p)
	// This side may be the one whose State is wrong, and then it cannot judge by it.
	if st == nil || st.Tick != tick || cut.Disputed() {
		st = cut.simulate(tick, func(*sim.State, sim.Turn, []sim.Event) {})
	}
	if !slices.Contains(reasons, why) || slices.Contains(decisive, why) {
		why = InProgress
	}
	v := cut.judge(st, why)
	cut.Result = v.Result
	// Only the hashes that the parties agreed on are stated as fact.
	agreed := cut.signedRecord().agreedUntil()
	cut.Checkpoints = slices.DeleteFunc(cut.Checkpoints, func(c Checkpoint) bool { return c.Tick > agreed })
	return cut, v
}
