package sim

import "bridgehead/sim/fixed"

// glanceTicks is how often a body with no locked target looks round. It is a
// power of two.
const glanceTicks = 4

// aim keeps or changes a body's target, sets Engaged, and returns the target.
func (s *Sim) aim(seat Seat, b *Body, k *Kind) *Body {
	foe := &s.st.Sides[seat.Other()]
	target := foe.Body(b.Target)
	wasEngaged := b.Flags&Engaged != 0
	if wasEngaged && target != nil && s.inRange(b, k, target, leash) {
		return target
	}
	lost := target == nil && b.Target != 0
	if wasEngaged || lost || b.Age&(glanceTicks-1) == 1 {
		b.Target = s.choose(seat, b, k)
		target = foe.Body(b.Target)
	}
	if wasEngaged {
		b.Flags &^= Engaged
		b.Reload, b.Run = max(b.Reload, k.Attack.windUp()), 0
	}
	if target != nil && s.inRange(b, k, target, 0) {
		b.Flags |= Engaged
	}
	return target
}

func (s *Sim) inRange(b *Body, k *Kind, target *Body, slack fixed.Num) bool {
	radii := k.Radius + s.kind(target.Kind).Radius
	d := Flip(target.Pos).Sub(b.Pos).LenSquared()
	return d < (b.Range+slack+radii+1).Squared() &&
		(k.Attack.MinRange == 0 || d >= (k.Attack.MinRange+radii).Squared())
}

// choose returns the nearest foe in sight that the body can hit. A troop that
// sees none marches on the nearest tower.
func (s *Sim) choose(seat Seat, b *Body, k *Kind) ID {
	look := search{from: Flip(b.Pos), radius: k.Radius, minGap: k.Attack.MinRange, gap: b.Range}
	if b.Speed > 0 {
		look.gap = max(k.Sight, b.Range)
	}
	// Every building stands wholly on its owner's half.
	if k.Attack.Hits&Ground != 0 && look.from.X-look.gap-k.Radius <= Width*halfTile {
		for _, w := range s.walls[seat.Other()] {
			look.consider(w.pos, w.radius, w.id)
		}
	}
	if !k.HuntsBuildings {
		look.sweep(&s.crowds[seat.Other()], k.Attack.Hits)
	}
	if look.best != 0 || b.Speed == 0 {
		return look.best
	}
	return s.nearestTower(seat, b, k)
}

func (s *Sim) nearestTower(seat Seat, b *Body, k *Kind) (best ID) {
	shortest := 2 * noWay
	for _, w := range s.walls[seat.Other()] {
		if !w.id.IsTower() {
			break
		}
		d := s.arena.march[w.id.place()][cellAt(b.Pos)]
		if k.Layer == Air {
			d = Flip(w.pos).Sub(b.Pos).Len()
		}
		if d -= w.radius; d < shortest {
			best, shortest = w.id, d
		}
	}
	return best
}

// search finds the body with the least gap, edge to edge, in the foe's frame.
// Of two at the same gap it takes the older.
type search struct {
	from           fixed.Vec
	radius, minGap fixed.Num
	gap            fixed.Num // of the best so far; at first, the limit
	best           ID
}

func (q *search) consider(pos fixed.Vec, radius fixed.Num, id ID) {
	radii := q.radius + radius
	if d := pos.Sub(q.from).LenSquared(); d < (q.gap + radii + 1).Squared() {
		q.offer(max(fixed.Sqrt(d)-radii, 0), id)
	}
}

func (q *search) offer(gap fixed.Num, id ID) {
	if gap >= q.minGap && (gap < q.gap || q.best == 0 || id < q.best) {
		q.gap, q.best = gap, id
	}
}

// sweep looks outward from its own column until nothing further could be nearer.
func (q *search) sweep(c *crowd, layers Layer) {
	radii := q.radius + c.widest
	if n := len(c.spots); n == 0 || q.from.X-c.spots[n-1].pos.X > q.gap+radii {
		return // even the foremost is too far, as it mostly is from a tower
	}
	start := c.from(q.from.X)
	for i := start; i < len(c.spots) && c.spots[i].pos.X-q.from.X <= q.gap+radii; i++ {
		if p := &c.spots[i]; p.layer&layers != 0 {
			q.consider(p.pos, p.radius, p.id)
		}
	}
	for i := start - 1; i >= 0 && q.from.X-c.spots[i].pos.X <= q.gap+radii; i-- {
		if p := &c.spots[i]; p.layer&layers != 0 {
			q.consider(p.pos, p.radius, p.id)
		}
	}
}
