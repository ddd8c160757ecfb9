package sim

import "bridgehead/sim/fixed"

// spot is what neighbour searches need to know of a unit.
type spot struct {
	pos    fixed.Vec
	radius fixed.Num
	layer  Layer
	mass   int32 // zero while nothing can bump into it
	id     ID
}

func (p *spot) index() int { return p.id.place() - MaxBuildings }

// crowd is one seat's units in order of X. The order is kept from tick to
// tick only because it is then nearly right and cheap to mend. Every search
// gives the same answer whatever order equals are in.
type crowd struct {
	spots  []spot
	widest fixed.Num
	listed [MaxUnits]bool
}

// wall is a building as something to walk round or to aim at.
type wall struct {
	pos    fixed.Vec
	radius fixed.Num
	id     ID
}

func (s *Sim) survey() {
	for seat := range Seat(2) {
		s.crowds[seat].refresh(&s.st.Sides[seat], s.content.Kinds)
	}

	for seat := range Seat(2) {
		side := &s.st.Sides[seat]
		walls := s.walls[seat][:0]
		for i := range side.UsedBuildings() {
			if b := &side.Buildings[i]; !b.free() {
				walls = append(walls, wall{b.Pos, s.kind(b.Kind).Radius, b.ID})
			}
		}
		s.walls[seat] = walls
	}
}

func (c *crowd) refresh(side *Side, kinds []Kind) {
	spots := c.spots[:0]
	for _, old := range c.spots {
		if i := old.index(); side.Units[i].free() {
			c.listed[i] = false
		} else {
			spots = append(spots, old)
		}
	}
	for i := range side.UsedUnits() {
		if !c.listed[i] && !side.Units[i].free() {
			c.listed[i] = true
			spots = append(spots, spot{id: side.Units[i].ID})
		}
	}
	c.spots, c.widest = spots, 0
	for i := range spots {
		b := &side.Units[spots[i].index()]
		k := &kinds[b.Kind]
		p := spot{b.Pos, k.Radius, k.Layer, k.Mass, b.ID}
		if b.Jam < 0 || b.Flags&Leaping != 0 {
			p.mass = 0
		}
		c.widest = max(c.widest, k.Radius)
		j := i
		for ; j > 0 && spots[j-1].pos.X > p.pos.X; j-- {
			spots[j] = spots[j-1]
		}
		spots[j] = p
	}
}

// from returns the index of the first spot at or right of x.
func (c *crowd) from(x fixed.Num) int {
	lo, hi := 0, len(c.spots)
	for lo < hi {
		if mid := int(uint(lo+hi) / 2); c.spots[mid].pos.X < x {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// near returns a run of spots that holds all whose edge is within reach of x.
func (c *crowd) near(x, reach fixed.Num) []spot {
	reach += c.widest
	return c.spots[c.from(x-reach):c.from(x+reach+1)]
}
