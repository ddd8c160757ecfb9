package sim

import "bridgehead/sim/fixed"

// Put brings a card into st at once, wherever it is told and at no cost.
func (s *Sim) Put(st *State, seat Seat, card Card, pos fixed.Vec) {
	s.st = st
	s.deploy(origin{seat, card.Kind, 0}, card, pos, 0)
}

// Nearest exposes the tuned search for a body's target.
func (s *Sim) Nearest(st *State, seat Seat, b *Body) ID {
	s.st = st
	s.survey()
	return s.choose(seat, b, s.kind(b.Kind))
}

// Pushes returns how overlaps would move each unit of st, by the tuned sweep or
// by trying every pair.
func (s *Sim) Pushes(st *State, allPairs bool) (pushes [2][MaxUnits]fixed.Vec) {
	s.st = st
	s.survey()
	s.motions = [2][MaxUnits]motion{}
	if allPairs {
		s.jostleAllPairs()
	} else {
		s.jostle()
	}
	for seat := range pushes {
		for i := range pushes[seat] {
			pushes[seat][i] = s.motions[seat][i].push
		}
	}
	return pushes
}

func (s *Sim) jostleAllPairs() {
	for seat := range Seat(2) {
		spots := s.crowds[seat].spots
		for i := range spots {
			for j := range spots[:i] {
				if overlap(&spots[i], &spots[j], spots[j].pos) {
					s.part(seat, &spots[i], seat, &spots[j], spots[j].pos)
				}
			}
			for _, foe := range s.crowds[1].spots {
				if seat == 0 && overlap(&spots[i], &foe, Flip(foe.pos)) {
					s.part(0, &spots[i], 1, &foe, Flip(foe.pos))
				}
			}
		}
	}
}

// Internals that the tests pin.
var (
	FNV1a        = fnv1a
	AppendRecord = appendRecord
)

const MaxSerial = maxSerial
