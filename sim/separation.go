package sim

import "bridgehead/sim/fixed"

// separate works out how overlapping units push each other apart. The pushes on
// a unit are summed, and move applies them later, so the order of pairs cannot
// matter.
//
// All of it is in seat 0's coordinates. That favours neither seat: quotients
// round toward zero, so turning the arena round only changes their signs.
func (s *Sim) separate() {
	l := &s.broad
	l.merge(&s.indexes)
	if l.n > maxUnbanded {
		l.band(&s.sqrt)
		l.next, l.below = 0, 0
		for l.next < l.n {
			s.pushAllApart(l.overlaps(bandLength)) // pairs in neighbouring bands
		}
	}
	l.next = 0
	for l.next < l.n {
		s.pushAllApart(l.overlaps(0)) // pairs within one band
	}
}

// pushApart shares the depth of an overlap between two units. Each is pushed in
// proportion to the other's mass, so the lighter one goes further.
func (s *Sim) pushApart(a, b *disc) {
	if a.layer() != b.layer() {
		return
	}
	aToB := a.to(b)
	if aToB == (fixed.Vec{}) {
		aToB.X = s.tieBreak(a.unitRef, b.unitRef)
	}
	apart := s.sqrt.shortRoot(aToB.LenSquared())
	perMass := s.sqrt.ratio(a.radius()+b.radius()-apart, a.mass()+b.mass())
	s.motion(a.unitRef).yield(aToB, s.sqrt.ratio(-perMass.of(b.mass()), apart).along(aToB))
	s.motion(b.unitRef).yield(aToB.Neg(), s.sqrt.ratio(perMass.of(a.mass()), apart).along(aToB))
}

// pushAllApart does pushApart for each pair. Most pairs in a crowd have the same radius
// and mass, and take a faster path in which each unit moves half the overlap.
func (s *Sim) pushAllApart(pairs []pair) {
	for _, p := range pairs {
		a, b := &s.broad.discs[p>>16%maxDiscs], &s.broad.discs[p%maxDiscs]
		aToB := a.to(b)
		square := aToB.LenSquared()
		if a.shape != b.shape || square < tinySquares {
			s.pushApart(a, b)
			continue
		}
		apart := s.sqrt.shortRoot(square)
		back := s.sqrt.ratio((2*a.radius()-apart)>>1, apart).along(aToB)
		s.motion(a.unitRef).yield(aToB, back.Neg())
		s.motion(b.unitRef).yield(aToB.Neg(), back)
	}
}

// tieBreak gives the direction along x from a to b when both stand on the very
// same point. Enemies are each pushed toward their own side. Of two friends, the
// older is pushed toward the enemy.
func (s *Sim) tieBreak(a, b unitRef) fixed.Num {
	seat := Seat(a / MaxUnits)
	units := &s.st.Sides[seat].Units
	if seat == Seat(b/MaxUnits) && units[a%MaxUnits].ID < units[b%MaxUnits].ID {
		return -seat.facing()
	}
	return seat.facing()
}

// yield adds the push back from another body. A unit that is walking toward that
// body is also pushed sideways by half as much, so that it slides past: away from
// the side that the body is on, or to its own right if the body is dead ahead.
func (m *motion) yield(toOther, back fixed.Vec) {
	// The processor cannot predict branches here, so sign bits do the choosing. side
	// is 0 unless ahead > 0; then it is -1 if walk × toOther > ahead/8, and 1 if not.
	ahead := m.walk.X*toOther.X + m.walk.Y*toOther.Y
	side := ((ahead>>3-m.walk.X*toOther.Y+m.walk.Y*toOther.X)>>31 | 1) & (-ahead >> 31)
	m.push.X += back.X + side*(back.Y/2)
	m.push.Y += back.Y - side*(back.X/2)
}
