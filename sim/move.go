package sim

import "bridgehead/sim/fixed"

// MaxPush is the furthest that other bodies can shove a unit in one tick.
const MaxPush = fixed.One / 8

// A unit that bodies have held up for jamTicks squeezes through them for
// squeezeTicks, so blocking buys time but nothing is ever stuck.
const (
	jamTicks     = 40
	squeezeTicks = 40
)

func (s *Sim) move() {
	for seat := range Seat(2) {
		side := &s.st.Sides[seat]
		for i := range side.UsedUnits() {
			if b := &side.Units[i]; !b.free() {
				s.moveUnit(seat, b, &s.motions[seat][i])
			}
		}
	}
}

func (s *Sim) moveUnit(seat Seat, b *Body, m *motion) {
	step, airborne := m.walk, s.kind(b.Kind).Layer == Air
	if b.GlideTicks > 0 {
		step = b.Glide
		airborne = airborne || b.Flags&Leaping != 0
	}
	if m.push != (fixed.Vec{}) && b.Flags&Leaping == 0 {
		step = step.Add(m.push.Limit(MaxPush))
	}
	from := b.Pos
	if airborne {
		b.Pos = inside(from.Add(step))
	} else {
		b.Pos = s.stride(seat, from, step, m.walk)
	}

	if b.GlideTicks > 0 {
		if b.GlideTicks--; b.GlideTicks == 0 {
			if b.Flags&Leaping != 0 {
				b.Pos = s.offWalls(seat, b.Pos)
			}
			b.Glide, b.Flags = fixed.Vec{}, b.Flags&^Leaping
		}
	}
	switch {
	case b.Jam < 0:
		b.Jam++
	case 3*b.Pos.Sub(from).Dot(m.walk) < m.walk.LenSquared():
		if b.Jam++; b.Jam == jamTicks {
			b.Jam = -squeezeTicks
		}
	case b.Jam > 0 && m.push == (fixed.Vec{}):
		b.Jam--
	}
}

// stride takes a step on foot: round a building, and along a bank.
func (s *Sim) stride(seat Seat, from, step, walk fixed.Vec) fixed.Vec {
	to := inside(from.Add(step))
	if centre, radius, hit := s.wallAt(seat, to); hit {
		if toWall := centre.Sub(from); walk.Dot(toWall) > 0 {
			along := toWall.Right().WithLen(step.Len())
			if walk.Cross(toWall) > 0 {
				along = along.Neg()
			}
			to = from.Add(along)
		}
		return outside(centre, radius, to)
	}
	if cellAt(to) == cellAt(from) {
		return to
	}
	alongX, alongY := fixed.Vec{X: to.X, Y: from.Y}, fixed.Vec{X: from.X, Y: to.Y}
	freeX, freeY := s.arena.TileAt(alongX).Walkable(), s.arena.TileAt(alongY).Walkable()
	switch {
	case (freeX || freeY) && s.arena.TileAt(to).Walkable():
		return to
	case freeX && (!freeY || step.X.Abs() >= step.Y.Abs()):
		return s.offWalls(seat, alongX)
	case freeY:
		return s.offWalls(seat, alongY)
	}
	return from
}

// wallAt finds the building that a position is in, if any. There is at most
// one, and only among the buildings of the seat whose half it is.
func (s *Sim) wallAt(seat Seat, pos fixed.Vec) (centre fixed.Vec, radius fixed.Num, hit bool) {
	abroad := pos.X > Width*halfTile
	if abroad {
		seat, pos = seat.Other(), Flip(pos)
	}
	for i := range s.walls[seat] {
		w := &s.walls[seat][i]
		if w.pos.Sub(pos).LenSquared() < (w.radius + skin).Squared() {
			if abroad {
				return Flip(w.pos), w.radius + skin, true
			}
			return w.pos, w.radius + skin, true
		}
	}
	return centre, 0, false
}

// offWalls moves a position out of the building it is in, if any.
func (s *Sim) offWalls(seat Seat, pos fixed.Vec) fixed.Vec {
	if centre, radius, hit := s.wallAt(seat, pos); hit {
		return outside(centre, radius, pos)
	}
	return pos
}

// outside returns the nearest position to pos that is clear of a disc.
func outside(centre fixed.Vec, radius fixed.Num, pos fixed.Vec) fixed.Vec {
	const rounding = 3
	out := pos.Sub(centre)
	if out.LenSquared() >= radius.Squared() {
		return pos
	}
	if out == (fixed.Vec{}) {
		out.X = -1
	}
	// Enlarged first, since the length of a short vector rounds coarsely.
	return centre.Add(out.Scale(64, 1).WithLen(radius + rounding))
}
