package sim

import "bridgehead/sim/fixed"

// search finds the body with the least gap, edge to edge, in the foe's frame.
// Of two at the same gap it takes the older.
type search struct {
	sqrt           *sqrtTable
	from           fixed.Vec
	radius, minGap fixed.Num
	gap            fixed.Num // of the best so far; at first, the limit
	best           ID
}

// reach is the least distance at which a body's edge is too far to matter.
func (q *search) reach() fixed.Num { return q.gap + q.radius + 1 }

// offer takes a body within reach, if it is the best so far.
func (q *search) offer(p *spot, square int64) {
	gap := max(q.sqrt.root(square)-q.radius-p.radius(), 0)
	if gap >= q.minGap && (gap < q.gap || q.best == 0 || p.id < q.best) {
		q.gap, q.best = gap, p.id
	}
}

// scan tries every spot.
func (q *search) scan(spots []spot) {
	for i := range spots {
		p := &spots[i]
		if square := p.pos.Sub(q.from).LenSquared(); square < (q.reach() + p.radius()).Squared() {
			q.offer(p, square)
		}
	}
}

// sweep tries the indexed units that are within reach, from the front back.
func (q *search) sweep(c *unitIndex, layers Layer) {
	spots, from, far := c.spots, q.from, q.reach()+c.widest
	if c.front-from.X > far {
		spots = spots[:c.from(from.X+far)]
	}
	for i := len(spots) - 1; i >= 0 && from.X-spots[i].pos.X < far; i-- {
		p := &spots[i]
		if square := p.pos.Sub(from).LenSquared(); square < far.Squared() && p.in(layers) && square < (q.reach()+p.radius()).Squared() {
			q.offer(p, square)
			far = q.reach() + c.widest
		}
	}
}
