package sim

import "bridgehead/sim/fixed"

// motion is what moves a unit on this tick, in its own frame.
type motion struct {
	walk fixed.Vec // the step it wants to take
	push fixed.Vec // the sum of what the bodies it overlaps do to it
}

// jostle finds every pair of overlapping units. Pushes are only added up, so
// the order of pairs cannot matter.
func (s *Sim) jostle() {
	for seat := range Seat(2) {
		c := &s.crowds[seat]
		for i := range c.spots {
			a := &c.spots[i]
			limit := a.pos.X + a.radius + c.widest
			for j := i + 1; j < len(c.spots) && c.spots[j].pos.X < limit; j++ {
				if b := &c.spots[j]; overlap(a, b, b.pos) {
					s.part(seat, a, seat, b, b.pos)
				}
			}
		}
	}
	// Seat 1's list runs the other way in seat 0's frame.
	left, right := &s.crowds[0], &s.crowds[1]
	reach, first := left.widest+right.widest, len(right.spots)-1
	for i := range left.spots {
		a := &left.spots[i]
		x := Flip(a.pos).X
		for first >= 0 && right.spots[first].pos.X >= x+reach {
			first--
		}
		for j := first; j >= 0 && right.spots[j].pos.X > x-reach; j-- {
			if b := &right.spots[j]; overlap(a, b, Flip(b.pos)) {
				s.part(0, a, 1, b, Flip(b.pos))
			}
		}
	}
}

// overlap reports whether a bumps into b, which stands at bPos in a's frame.
func overlap(a, b *spot, bPos fixed.Vec) bool {
	return bPos.Sub(a.pos).LenSquared() < (a.radius+b.radius).Squared() &&
		a.layer == b.layer && a.mass != 0 && b.mass != 0
}

// part pushes two overlapping units apart, the lighter one further.
func (s *Sim) part(aSeat Seat, a *spot, bSeat Seat, b *spot, bPos fixed.Vec) {
	aToB := bPos.Sub(a.pos)
	if aToB == (fixed.Vec{}) {
		// Foes each back off; of two friends the older goes in front.
		aToB.X = 1
		if aSeat == bSeat && a.id < b.id {
			aToB.X = -1
		}
	}
	bToA := aToB // a half turn, and for a foe another one
	if aSeat == bSeat {
		bToA = aToB.Neg()
	}
	apart := aToB.Len()
	depth, masses := a.radius+b.radius-apart, fixed.Num(a.mass+b.mass)
	s.motions[aSeat][a.index()].yield(aToB, apart, depth*fixed.Num(b.mass)/masses)
	s.motions[bSeat][b.index()].yield(bToA, apart, depth*fixed.Num(a.mass)/masses)
}

// yield backs away from another body by share. A unit that is walking into it
// also steps aside: to the open side, or to its own right when head-on.
func (m *motion) yield(toOther fixed.Vec, apart, share fixed.Num) {
	back := toOther.Scale(-share, apart)
	m.push = m.push.Add(back)
	if ahead := m.walk.Dot(toOther); ahead > 0 {
		aside := back.Right()
		if m.walk.Cross(toOther) <= ahead/8 {
			aside = aside.Neg()
		}
		m.push = m.push.Add(aside.Scale(1, 2))
	}
}
