package sim

import "bridgehead/sim/fixed"

// jostle parts every pair of overlapping units. Pushes are only added up, so
// the order of pairs cannot matter. It works in seat 0's frame; since no sum or
// quotient rounds differently after a half turn, neither seat gains by that.
func (s *Sim) jostle() {
	l := &s.line
	l.lineUp(&s.crowds)
	if l.n > throng {
		l.band(&s.ruler)
		for l.next, l.below = 0, 0; l.next < l.n; {
			s.partAll(l.overlaps(bandLength))
		}
	}
	for l.next = 0; l.next < l.n; {
		s.partAll(l.overlaps(0))
	}
}

// part pushes two overlapping units apart, the lighter one further.
func (s *Sim) part(a, b *disc) {
	if a.layer() != b.layer() {
		return
	}
	aToB := a.to(b)
	if aToB == (fixed.Vec{}) {
		aToB.X = s.tieBreak(a.mover, b.mover)
	}
	apart := s.ruler.shortRoot(aToB.LenSquared())
	perMass := s.ruler.ratio(a.radius()+b.radius()-apart, a.mass()+b.mass())
	s.motion(a.mover).yield(aToB, s.ruler.ratio(-perMass.of(b.mass()), apart).along(aToB))
	s.motion(b.mover).yield(aToB.Neg(), s.ruler.ratio(perMass.of(a.mass()), apart).along(aToB))
}

// partAll is part for each pair, with a short cut for two of one shape, as
// nearly all in a crowd are: they give way equally.
func (s *Sim) partAll(pairs []pair) {
	for _, p := range pairs {
		a, b := &s.line.discs[p>>16%lineLength], &s.line.discs[p%lineLength]
		aToB := a.to(b)
		square := aToB.LenSquared()
		if a.shape != b.shape || square < tinySquares {
			s.part(a, b)
			continue
		}
		apart := s.ruler.shortRoot(square)
		back := s.ruler.ratio((2*a.radius()-apart)>>1, apart).along(aToB)
		s.motion(a.mover).yield(aToB, back.Neg())
		s.motion(b.mover).yield(aToB.Neg(), back)
	}
}

// tieBreak says on which side of a to imagine b when both stand on one point.
// Foes each back off; of two friends the older goes in front.
func (s *Sim) tieBreak(a, b mover) fixed.Num {
	seat := Seat(a / MaxUnits)
	units := &s.st.Sides[seat].Units
	if seat == Seat(b/MaxUnits) && units[a%MaxUnits].ID < units[b%MaxUnits].ID {
		return -seat.facing()
	}
	return seat.facing()
}

// yield backs away from another body. A unit that is walking into it also
// steps aside: to the open side, or to its own right when head-on.
func (m *motion) yield(toOther, back fixed.Vec) {
	// Signs in place of branches, which in a crowd are as good as coin tosses.
	ahead := m.walk.X*toOther.X + m.walk.Y*toOther.Y
	side := ((ahead>>3-m.walk.X*toOther.Y+m.walk.Y*toOther.X)>>31 | 1) & (-ahead >> 31)
	m.push.X += back.X + side*(back.Y/2)
	m.push.Y += back.Y - side*(back.X/2)
}
