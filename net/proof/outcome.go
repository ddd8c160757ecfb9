package proof

import (
	"crypto/ed25519"

	"bridgehead/sim"
)

// Outcome is the end of a match, as its parties and its referee sign it. A key
// signs one outcome a match, once.
type Outcome struct {
	Tick   sim.Tick
	Chain  Digest   // of everyone's plays before Tick
	Winner sim.Seat // or NoSeat
	Reason string   // an ending's, an [Offence], or one of those below
}

// The reasons that do not come from the simulation or an offence. Only a referee gives the last two.
const (
	Desync  = "desync"
	Forfeit = "forfeit"
	Silence = "silence"
)

// maxReason bounds a reason, in bytes. A hub passes on every signed outcome, so
// a longer one could make its own messages too large for the other parties.
const maxReason = 32

// ReasonOf returns the word for how the simulation ended, or "" if it has not.
func ReasonOf(ending sim.Ending) string {
	return [...]string{
		sim.KeepFell: "keep", sim.MostTowers: "towers", sim.SuddenDeath: "sudden-death",
		sim.WeakestTower: "weakest-tower", sim.Resigned: "resigned",
	}[ending]
}

func (o *Outcome) layout(match Digest, signer int) layout {
	return tagged("outcome").raw(match[:]).numbers(int32(signer), int32(o.Tick)).raw(o.Chain[:]).numbers(int32(o.Winner)).text(o.Reason)
}

// Sign returns a signer's signature of the outcome. The signers of a match are
// its parties, and then its referee if it has one.
func (o *Outcome) Sign(key ed25519.PrivateKey, match Digest, signer int) Signature {
	return o.layout(match, signer).sign(key)
}

// SignedBy reports whether sig is a signer's signature of the outcome.
func (o *Outcome) SignedBy(r *Roster, signer int, sig Signature) bool {
	keys := r.Signers()
	return len(o.Reason) <= maxReason && signer >= 0 && signer < len(keys) && o.layout(r.Match, signer).signedBy(keys[signer], sig)
}
