package proof

import (
	"slices"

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
//
// An opening that is only missing or repeated proves nothing. Empty frames are
// not signed, so the accuser may have deleted the frame that opened the slot.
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
		if offence != FalseOpening || slices.ContainsFunc(frames[0].Plays, party.opensFalsely) {
			return offence
		}
	}
	return ""
}

// opensFalsely reports whether a play carries an opening that the party never sealed.
func (p *Party) opensFalsely(play Play) bool {
	return play.Opening != nil && (play.Slot == sim.Resign || !p.Holds(play.Slot, play.Opening))
}
