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
	s.reindex()
	return s.chooseTarget(seat, b, s.kind(b.Kind), st.Sides[seat.Other()].Body(b.Target))
}

// Pushes returns how overlaps would move each unit of st, by the tuned sweep or
// by trying every pair.
func (s *Sim) Pushes(st *State, allPairs bool) (pushes [2][MaxUnits]fixed.Vec) {
	s.st = st
	s.reindex()
	for i := range s.motions {
		s.motions[i].push = fixed.Vec{} // the walks stay as the last step left them
	}
	if allPairs {
		s.separateAllPairs()
	} else {
		s.separate()
	}
	for i := range s.motions {
		pushes[i/MaxUnits][i%MaxUnits] = s.motions[i].push
	}
	return pushes
}

// separateAllPairs is the plain statement of the rule: each unit, in its own
// frame, yields to every other that it overlaps.
func (s *Sim) separateAllPairs() {
	for seat := range Seat(2) {
		for _, a := range s.indexes[seat].spots {
			shared := s.motion(refOf(seat, a.id)) // in seat 0's frame
			m := motion{walk: shared.walk.Times(seat.facing())}
			for other := range Seat(2) {
				for _, b := range s.indexes[other].spots {
					if other != seat {
						b.pos = Flip(b.pos)
					}
					to := b.pos.Sub(a.pos)
					if other == seat && a.id == b.id || a.layer() != b.layer() || a.mass() == 0 || b.mass() == 0 || to.Len() >= a.radius()+b.radius() {
						continue
					}
					if to == (fixed.Vec{}) {
						to.X = map[bool]fixed.Num{true: -1, false: 1}[other == seat && a.id < b.id]
					}
					back := to.Scale(-(a.radius()+b.radius()-to.Len()).MulDiv(int32(b.mass()), int32(a.mass()+b.mass())), to.Len())
					m.push = m.push.Add(back)
					if ahead := m.walk.Dot(to); ahead > 0 && m.walk.Cross(to) <= ahead/8 {
						m.push = m.push.Sub(back.Right().Scale(1, 2))
					} else if ahead > 0 {
						m.push = m.push.Add(back.Right().Scale(1, 2))
					}
				}
			}
			shared.push = m.push.Times(seat.facing())
		}
	}
}

// Internals that the tests pin.
var (
	FNV1a        = fnv1a
	AppendRecord = appendRecord
)

const (
	MaxSerial = maxSerial
	MaxPush   = maxPush
)
