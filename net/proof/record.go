package proof

import (
	"bridgehead/sim"
)

// Record is the [Proof] of a match on protocol 1.
type Record struct {
	Agreement Agreement              `json:"agreement"`
	Salts     [2][sim.DeckSize]*Salt `json:"salts"`              // by seat, of the opened slots
	Agreed    *Pair                  `json:"agreed"`             // the last checkpoint that both signed alike
	Tail      [2][]Frame             `json:"tail"`               // by seat, the frames since then
	Disputed  *Pair                  `json:"disputed,omitempty"` // one that they signed differently
	Fault     *Fault                 `json:"fault,omitempty"`
}

// Roster implements [Proof].
func (r *Record) Roster() *Roster { return r.Agreement.roster() }

// Fault is the evidence of an [Offence]: the frame that commits it, or two.
type Fault struct {
	Seat   sim.Seat `json:"seat"`
	Frames []Frame  `json:"frames"`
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
