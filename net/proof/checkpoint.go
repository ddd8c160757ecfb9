package proof

import (
	"cmp"
	"crypto/ed25519"
	"slices"

	"bridgehead/sim"
)

// CheckpointTicks is the distance between checkpoints. The last tick has one too.
const CheckpointTicks = 40

// Chain extends the hash of all that has entered the simulation by one turn.
// It starts as the match id, and an empty turn leaves it as it is.
func Chain(chain Digest, turn sim.Turn) Digest {
	if len(turn.Inputs) == 0 {
		return chain
	}
	l := tagged("chain").raw(chain[:]).numbers(int32(len(turn.Inputs)), int32(len(turn.Openings)))
	for _, in := range slices.SortedFunc(slices.Values(turn.Inputs), sim.CompareInputs) {
		l = l.numbers(int32(in.Tick), int32(in.Seat), in.Slot, in.X, in.Y)
	}
	for _, o := range slices.SortedFunc(slices.Values(turn.Openings), func(a, b sim.Opening) int {
		return cmp.Or(cmp.Compare(a.Seat, b.Seat), cmp.Compare(a.Slot, b.Slot))
	}) {
		l = l.numbers(int32(o.Seat), o.Slot, int32(o.Card.Kind), int32(o.Card.Trait))
	}
	return l.digest()
}

// Checkpoint is one seat's signed hash of the State at a tick. On protocol 2 the
// party's index stands in for its seat, and the chain is [History.Chain].
type Checkpoint struct {
	Tick      sim.Tick  `json:"tick"`
	Hash      sim.Hash  `json:"hash"`
	Chain     Digest    `json:"chain"` // over every turn before Tick
	Signature Signature `json:"signature"`
}

func (c *Checkpoint) layout(match Digest, seat sim.Seat) layout {
	return tagged("checkpoint").raw(match[:]).numbers(int32(seat), int32(c.Tick), int32(c.Hash), int32(c.Hash>>32)).raw(c.Chain[:])
}

// Sign signs the checkpoint for a seat of a match.
func (c *Checkpoint) Sign(key ed25519.PrivateKey, match Digest, seat sim.Seat) {
	c.Signature = c.layout(match, seat).sign(key)
}

// Genuine reports whether the checkpoint is signed for this seat of this match.
func (c *Checkpoint) Genuine(key Key, match Digest, seat sim.Seat) bool {
	return c.Tick >= 0 && c.layout(match, seat).signedBy(key, c.Signature)
}

// Pair is both seats' checkpoints for one tick, by seat.
type Pair [2]Checkpoint

// Genuine reports whether each seat signed its half, and both are for one tick.
func (p *Pair) Genuine(seated *[2]Party, match Digest) bool {
	return p[0].Tick == p[1].Tick && p[0].Genuine(seated[0].Key, match, 0) && p[1].Genuine(seated[1].Key, match, 1)
}

// Agrees reports whether the two say the same.
func (p *Pair) Agrees() bool { return p[0].Hash == p[1].Hash && p[0].Chain == p[1].Chain }
