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

// Checkpoint is one seat's signed word on the match at a tick.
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

// Fault is the evidence of an [Offence]: the frame that commits it, or two.
type Fault struct {
	Seat   sim.Seat `json:"seat"`
	Frames []Frame  `json:"frames"`
}

// Record is the proof that a replay of a peer match keeps.
type Record struct {
	Agreement Agreement              `json:"agreement"`
	Salts     [2][sim.DeckSize]*Salt `json:"salts"`              // by seat, of the opened slots
	Agreed    *Pair                  `json:"agreed"`             // the last checkpoint that both signed alike
	Tail      [2][]Frame             `json:"tail"`               // by seat, the frames since then
	Disputed  *Pair                  `json:"disputed,omitempty"` // one that they signed differently
	Fault     *Fault                 `json:"fault,omitempty"`
}

// Offence returns what the evidence proves at a tick of a match, given the
// decks as opened before that tick, or "" if it proves nothing.
func (f *Fault) Offence(seated *[2]Party, match Digest, content *sim.Content, decks [2]sim.Deck, tick sim.Tick) Offence {
	if f.Seat != 0 && f.Seat != 1 || len(f.Frames) > 2 {
		return ""
	}
	party := &seated[f.Seat]
	for i := range f.Frames {
		if !f.Frames[i].Genuine(party.Key, match, f.Seat) {
			return ""
		}
	}
	switch frames := f.Frames; {
	case len(frames) == 2 && frames[0].Tick == frames[1].Tick && !frames[0].Equal(&frames[1]):
		return TwoFrames
	case len(frames) == 1 && frames[0].Tick == tick:
		_, offence := frames[0].Open(party, content, decks[f.Seat])
		return offence
	}
	return ""
}
