package sim

import "bridgehead/sim/fixed"

// motion is what moves a unit on this tick, in its own frame.
type motion struct {
	walk fixed.Vec // the step it wants to take
	push fixed.Vec // the sum of what the bodies it overlaps do to it
}

// bumper is a unit as jostle sees it. Everything in it is in seat 0's frame;
// since no sum or quotient rounds differently after a half turn, neither seat
// gains by that.
type bumper struct {
	pos    fixed.Vec
	radius fixed.Num
	layer  Layer
	motion
	mass int32
	id   ID
	seat Seat
}

// In a crowd of more than bandedCrowd, pairs are sought band by band, each band
// being so many rows that no unit reaches past the next one.
const (
	bandedCrowd = 48
	maxBands    = Height
)

// jostle finds every pair of overlapping units. Pushes are only added up, so
// the order of pairs cannot matter.
func (s *Sim) jostle() {
	if len(s.crowds[0].spots)+len(s.crowds[1].spots) < 2 {
		return
	}
	all := s.lineUp()
	reach := 2 * max(s.crowds[0].widest, s.crowds[1].widest)
	if len(all) <= bandedCrowd {
		sweep(all, nil, reach)
	} else {
		var starts [maxBands + 2]int
		all = s.band(all, max(reach, fixed.One), &starts)
		for i := range maxBands {
			sweep(all[starts[i]:starts[i+1]], all[starts[i+1]:starts[i+2]], reach)
		}
	}
	s.handBack(all)
}

// lineUp merges both crowds in order of X, leaving out what nothing can bump into.
func (s *Sim) lineUp() []bumper {
	left, right := s.crowds[0].spots, s.crowds[1].spots // the second runs the other way
	n := 0
	for i, j := 0, len(right)-1; i < len(left) || j >= 0; {
		b := &s.bumpers[0][n]
		var p *spot
		if j < 0 || i < len(left) && left[i].pos.X+right[j].pos.X <= Width*fixed.One {
			p, i = &left[i], i+1
			b.seat, b.pos, b.walk = 0, p.pos, s.motions[0][p.index()].walk
		} else {
			p, j = &right[j], j-1
			b.seat, b.pos, b.walk = 1, Flip(p.pos), s.motions[1][p.index()].walk.Neg()
		}
		b.radius, b.layer, b.mass, b.id, b.push = p.radius, p.layer, p.mass, p.id, fixed.Vec{}
		if p.mass != 0 {
			n++
		}
	}
	return s.bumpers[0][:n]
}

func (s *Sim) handBack(all []bumper) {
	for i := range all {
		b := &all[i]
		sign := fixed.Num(1 - 2*b.seat)
		s.motions[b.seat][b.id.place()-MaxBuildings].push = fixed.Vec{X: sign * b.push.X, Y: sign * b.push.Y}
	}
}

// band sorts bumpers into bands of a height, keeping their order within each,
// and notes where each band starts.
func (s *Sim) band(all []bumper, height fixed.Num, starts *[maxBands + 2]int) []bumper {
	for i := range all {
		starts[all[i].pos.Y/height+1]++
	}
	for i := range maxBands + 1 {
		starts[i+1] += starts[i]
	}
	next := *starts
	for i := range all {
		at := &next[all[i].pos.Y/height]
		s.bumpers[1][*at] = all[i]
		*at++
	}
	return s.bumpers[1][:len(all)]
}

// sweep parts each unit of a band from those after it, and from those of the band below.
func sweep(band, below []bumper, reach fixed.Num) {
	for i := range band {
		a := &band[i]
		for j := i + 1; j < len(band) && band[j].pos.X-a.pos.X < reach; j++ {
			if overlap(a, &band[j]) {
				part(a, &band[j])
			}
		}
		for len(below) > 0 && a.pos.X-below[0].pos.X >= reach {
			below = below[1:]
		}
		for j := 0; j < len(below) && below[j].pos.X-a.pos.X < reach; j++ {
			if overlap(a, &below[j]) {
				part(a, &below[j])
			}
		}
	}
}

func overlap(a, b *bumper) bool {
	return b.pos.Sub(a.pos).LenSquared() < (a.radius+b.radius).Squared() && a.layer == b.layer
}

// part pushes two overlapping units apart, the lighter one further.
func part(a, b *bumper) {
	aToB := b.pos.Sub(a.pos)
	if aToB == (fixed.Vec{}) {
		// Foes each back off; of two friends the older goes in front.
		if aToB.X = fixed.Num(1 - 2*a.seat); a.seat == b.seat && a.id < b.id {
			aToB.X = -aToB.X
		}
	}
	apart := aToB.Len()
	depth := a.radius + b.radius - apart
	var aBack, bBack fixed.Vec
	if a.mass == b.mass { // as in any crowd of one card, and it saves four divisions
		bBack = aToB.Shrink(depth/2, apart)
		aBack = bBack.Neg()
	} else {
		masses := fixed.Num(a.mass + b.mass)
		aBack = aToB.Shrink(-depth*fixed.Num(b.mass)/masses, apart)
		bBack = aToB.Shrink(depth*fixed.Num(a.mass)/masses, apart)
	}
	a.yield(aToB, aBack)
	b.yield(aToB.Neg(), bBack)
}

// yield backs away from another body. A unit that is walking into it also
// steps aside: to the open side, or to its own right when head-on.
func (m *motion) yield(toOther, back fixed.Vec) {
	// Signs in place of branches, which in a crowd are as good as coin tosses.
	ahead := m.walk.X*toOther.X + m.walk.Y*toOther.Y
	side := (ahead/8-m.walk.X*toOther.Y+m.walk.Y*toOther.X)>>31*-2 - 1
	side &= -ahead >> 31
	m.push.X += back.X - side*(back.Y/2)
	m.push.Y += back.Y + side*(back.X/2)
}
