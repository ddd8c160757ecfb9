package replay

import (
	"errors"
	"fmt"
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
	Signed  bool       `json:"signed"`   // both players signed the last tick alike
	AtFault []sim.Seat `json:"at_fault"` // those whose own signatures convict them
}

// VerdictOf reads a verdict off a State.
func VerdictOf(st *sim.State) Verdict {
	return Verdict{Result: ResultOf(st), Hash: st.Hash(), Score: st.Score(), AtFault: []sim.Seat{}}
}

// Refute turns a verdict into Invalid if err is [Open] or [Decode] finding a file
// false, with the cause as its reason. It reports whether it did.
func (v *Verdict) Refute(err error) bool {
	falsehood := new(falseError)
	if !errors.As(err, &falsehood) {
		return false
	}
	v.Outcome, v.Winner, v.Reason = Invalid, nil, Reason(falsehood.Cause)
	v.Signed, v.AtFault = false, []sim.Seat{}
	return true
}

// audit is one simulation of a replay, with what the checks need to know of it.
type audit struct {
	*Replay
	st      *sim.State
	verdict Verdict
	chain   proof.Digest
	agreed  proof.Checkpoint // as computed, at the tick of the proof's last agreement
	next    int              // the first checkpoint not yet reached
	err     error
}

// Verify simulates the replay again and checks every claim in it.
func (r *Replay) Verify() Verdict {
	a := audit{Replay: r}
	if r.Proof != nil {
		a.chain = r.Proof.Agreement.Terms.ID()
	}
	a.st = r.simulate(r.Result.Ticks, a.visit)
	a.verdict = VerdictOf(a.st)
	if r.Proof != nil {
		a.fail(a.checkTerms())
	}
	a.fail(a.checkResult())
	if r.Proof != nil && a.err == nil {
		a.fail(a.checkProof())
	}
	a.verdict.Refute(a.err)
	return a.verdict
}

// fail keeps the first falsehood found.
func (a *audit) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

func (a *audit) visit(st *sim.State, turn sim.Turn, _ []sim.Event) {
	if a.Proof != nil {
		a.chain = proof.Chain(a.chain, turn)
		if a.Proof.Agreed != nil && a.Proof.Agreed[0].Tick == st.Tick {
			a.agreed = proof.Checkpoint{Tick: st.Tick, Hash: st.Hash(), Chain: a.chain}
		}
	}
	if a.next == len(a.Checkpoints) || a.Checkpoints[a.next].Tick != st.Tick {
		return
	}
	if claimed, hash := a.Checkpoints[a.next].Hash, st.Hash(); claimed != hash && a.err == nil {
		cause := fmt.Sprintf("the checkpoint at tick %d says %v, but the match gives %v", st.Tick, claimed, hash)
		if a.next > 0 {
			if first := a.inputsBefore(a.Checkpoints[a.next-1].Tick); first < a.inputsBefore(st.Tick) {
				cause += "; the plays since the last good one start at " + a.nameInput(first)
			}
		}
		a.err = lie(cause)
	}
	a.next++
}

func (a *audit) checkResult() error {
	claimed, actual := a.Result, ResultOf(a.st)
	voided := a.Proof != nil && (a.Proof.Disputed != nil || a.Proof.Fault != nil)
	switch {
	case claimed.Ticks != actual.Ticks:
		return lie(fmt.Sprintf("it claims %d ticks, but the match ends at tick %d", claimed.Ticks, actual.Ticks))
	case voided != (claimed.Outcome == Void):
		return lie("its outcome and its proof disagree on whether the match was void")
	case voided, claimed.Outcome == Unfinished && !a.st.Over() && !slices.Contains(reasons[sim.KeepFell:sim.Resigned+1], claimed.Reason):
		a.verdict.Result = claimed // the ticks hold, and checkProof judges a void
	case !claimed.equal(actual):
		return lie("its result is not what the match gives: " + actual.Explain(a.Names))
	}
	return nil
}

func (a *audit) checkTerms() error {
	agreement := &a.Proof.Agreement
	if err := agreement.Check(); err != nil {
		return lie(err.Error())
	}
	terms, seated := &agreement.Terms, agreement.Seated()
	seed, _ := agreement.Lot()
	var what string
	switch {
	case seed != a.Seed:
		what = "seed"
	case a.Names != [2]string{seated[0].Name, seated[1].Name}:
		what = "players' names"
	case a.Levels != [2]int32{seated[0].Level, seated[1].Level}:
		what = "levels"
	case int(terms.Rules) != a.RulesVersion || terms.Mode != a.Mode.ID:
		what = "rules or mode"
	case terms.Pack != proof.Digest(a.Pack.Digest) || terms.Map != MapPledge(a.Map):
		what = "pack or map"
	default:
		return nil
	}
	// This explains a checkpoint that failed better than the checkpoint does.
	a.err = nil
	return lie("the players did not sign the " + what + " that it gives")
}

func (a *audit) checkProof() error {
	p, seated, id := a.Proof, a.Proof.Agreement.Seated(), a.Proof.Agreement.Terms.ID()
	for seat, deck := range a.Decks {
		for slot, card := range deck {
			salt := p.Salts[seat][slot]
			if card.Kind != 0 && (salt == nil || !seated[seat].Holds(int32(slot), &proof.Opening{Kind: card.Kind, Trait: card.Trait, Salt: *salt})) {
				return lie(fmt.Sprintf("slot %d of seat %d is not the card that was sealed", slot, seat))
			}
		}
	}
	signedUntil := sim.Tick(-proof.CheckpointTicks)
	if p.Agreed != nil {
		if signedUntil = p.Agreed[0].Tick; !p.Agreed.Genuine(&seated, id) || !p.Agreed.Agrees() {
			return lie(fmt.Sprintf("the players did not both sign the checkpoint at tick %d", signedUntil))
		}
		if a.agreed.Hash != p.Agreed[0].Hash || a.agreed.Chain != p.Agreed[0].Chain {
			return lie(fmt.Sprintf("its plays are not the ones that the players signed for at tick %d", signedUntil))
		}
	}
	if err := a.checkTail(&seated, id, signedUntil); err != nil {
		return err
	}
	a.verdict.Signed = a.Result.Decided() && signedUntil == a.st.Tick
	if a.Result.Outcome == Void {
		return a.checkVoid(&seated, id, signedUntil)
	}
	return nil
}

// checkTail holds the plays after the last agreed checkpoint to their own signatures.
func (a *audit) checkTail(seated *[2]proof.Party, id proof.Digest, signedUntil sim.Tick) error {
	if a.st.Tick > signedUntil+2*proof.CheckpointTicks {
		return lie(fmt.Sprintf("it runs to tick %d, further past its last signed checkpoint than a match can", a.st.Tick))
	}
	var signed []sim.Input
	for seat, frames := range a.Proof.Tail {
		for i := range frames {
			if i >= 2*proof.CheckpointTicks || !frames[i].Genuine(seated[seat].Key, id, sim.Seat(seat)) || i > 0 && frames[i].Tick <= frames[i-1].Tick {
				return lie(fmt.Sprintf("seat %d did not sign its frame for tick %d", seat, frames[i].Tick))
			}
			signed = append(signed, frames[i].Inputs(sim.Seat(seat))...)
		}
	}
	slices.SortFunc(signed, sim.CompareInputs)
	first := a.inputsBefore(signedUntil)
	for i, in := range a.Inputs[first:] {
		if i >= len(signed) || signed[i] != in {
			return lie(a.nameInput(first+i) + " is not signed by its player")
		}
	}
	if len(signed) > len(a.Inputs)-first {
		return lie("it leaves out a play that its proof has")
	}
	return nil
}

func (a *audit) checkVoid(seated *[2]proof.Party, id proof.Digest, signedUntil sim.Tick) error {
	disputed, fault := a.Proof.Disputed, a.Proof.Fault
	switch {
	case disputed != nil && a.Result.Reason == Desync && disputed.Genuine(seated, id) && !disputed.Agrees() &&
		disputed[0].Tick == a.st.Tick && signedUntil < a.st.Tick:
		// A hash over other plays than these says nothing of its signer.
		for seat, c := range disputed {
			if c.Chain == a.chain && c.Hash != a.verdict.Hash {
				a.verdict.AtFault = append(a.verdict.AtFault, sim.Seat(seat))
			}
		}
	case fault != nil && signedUntil <= a.st.Tick && !a.st.Over() &&
		a.Result.Reason == Reason(fault.Offence(seated, id, a.Pack.Content, a.Decks, a.st.Tick)):
		a.verdict.AtFault = append(a.verdict.AtFault, fault.Seat)
	default:
		return lie("its proof does not show the void that it claims")
	}
	return nil
}
