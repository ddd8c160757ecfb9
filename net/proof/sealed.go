package proof

import (
	"io"

	"bridgehead/sim"
)

// Sealed is a player's private side of a [Pledge].
type Sealed struct {
	Secret Digest             `json:"secret"`
	Cards  sim.Deck           `json:"cards"`
	Salts  [sim.DeckSize]Salt `json:"salts"`
}

// Seal draws a fresh secret and salts for a deck.
func Seal(deck sim.Deck, random io.Reader) (Sealed, error) {
	s := Sealed{Cards: deck}
	_, err := io.ReadFull(random, s.Secret[:])
	for i := 0; i < len(s.Salts) && err == nil; i++ {
		_, err = io.ReadFull(random, s.Salts[i][:])
	}
	return s, err
}

// Pledge returns the commitments. Each covers its owner's key, so that one
// copied from the opponent can never be opened.
func (s *Sealed) Pledge(key Key) Pledge {
	p := Pledge{Secret: commitSecret(key, s.Secret)}
	for slot := range int32(sim.DeckSize) {
		p.Slots[slot] = s.Open(slot).commit(key, slot)
	}
	return p
}

// Open returns what discloses one slot.
func (s *Sealed) Open(slot int32) *Opening {
	return &Opening{s.Cards[slot].Kind, s.Cards[slot].Trait, s.Salts[slot]}
}

func commitSecret(key Key, secret Digest) Digest {
	return tagged("secret").raw(key[:]).raw(secret[:]).digest()
}

// Opening discloses a deck slot.
type Opening struct {
	Kind  sim.KindID  `json:"kind"`
	Trait sim.TraitID `json:"trait"`
	Salt  Salt        `json:"salt"`
}

func (o *Opening) commit(key Key, slot int32) Digest {
	return tagged("slot").raw(key[:]).numbers(slot, int32(o.Kind), int32(o.Trait)).raw(o.Salt[:]).digest()
}

// Holds reports whether the opening is what the party sealed in the slot.
func (p *Party) Holds(slot int32, o *Opening) bool {
	return o.commit(p.Key, slot) == p.Pledge.Slots[slot]
}
