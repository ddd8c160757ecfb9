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
				walls = walls[:len(walls)+1]
				w := &walls[len(walls)-1]
				w.pos, w.radius, w.id = b.Pos, s.kind(b.Kind).Radius, b.ID
			}
		}
		s.walls[seat] = walls
	}
}

func (c *crowd) refresh(side *Side, kinds []Kind) {
	for i := range side.UsedUnits() {
		if b := &side.Units[i]; !c.listed[i] && !b.free() {
			c.listed[i] = true
			c.spots = append(c.spots, spot{id: b.ID})
		}
	}
	spots, kept, widest := c.spots, 0, fixed.Num(0)
	for i := range spots {
		index := spots[i].index()
		b := &side.Units[index]
		if b.free() {
			c.listed[index] = false
			continue
		}
		j := kept
		for ; j > 0 && spots[j-1].pos.X > b.Pos.X; j-- {
			spots[j] = spots[j-1]
		}
		// Field by field: a spot built aside and then copied stalls the processor.
		p, k := &spots[j], &kinds[b.Kind]
		p.pos, p.radius, p.layer, p.mass, p.id = b.Pos, k.Radius, k.Layer, k.Mass, b.ID
		if b.Jam < 0 || b.Flags&Leaping != 0 {
			p.mass = 0
		}
		kept, widest = kept+1, max(widest, k.Radius)
	}
	c.spots, c.widest = spots[:kept], widest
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
