package sim

import "bridgehead/sim/fixed"

// listFootprints notes a seat's buildings, as things to walk round or to aim at.
func (s *Sim) listFootprints(seat Seat, buildings []Body) (changed bool) {
	footprints, n := s.footprints[seat][:MaxBuildings], 0
	for i := range buildings {
		if b := &buildings[i]; !b.free() {
			if w := &footprints[n]; w.id != b.ID || w.pos != b.Pos || w.shape != s.shape(b) {
				w.pos, w.shape, w.id, changed = b.Pos, s.shape(b), b.ID, true
			}
			n++
		}
	}
	changed = changed || n != len(s.footprints[seat])
	s.footprints[seat] = s.footprints[seat][:n]
	return changed
}

// markOpenTiles works out which tiles are open.
func (s *Sim) markOpenTiles() {
	for c := range cell(tiles) {
		x, y := c.xy()
		s.open[0][c] = x > 0 && x < Width-1 && y > 0 && y < Height-1
	}
	s.open[1] = s.open[0]
	for seat := range Seat(2) {
		for _, w := range s.footprints[seat] {
			reach := fixed.Vec{X: w.radius() + skin, Y: w.radius() + skin}
			x0, y0 := cellAt(inside(w.pos.Sub(reach))).xy()
			x1, y1 := cellAt(inside(w.pos.Add(reach))).xy()
			for y := y0; y <= y1; y++ {
				for c := y*Width + x0; c <= y*Width+x1; c++ {
					s.open[seat][c], s.open[seat.Other()][tiles-1-c] = false, false
				}
			}
		}
	}
}

// buildingAt finds the building that a position is in, if any. There is at most
// one, and only among the buildings of the seat whose half it is.
func (s *Sim) buildingAt(seat Seat, pos fixed.Vec) (centre fixed.Vec, radius fixed.Num, hit bool) {
	if s.open[seat&1][cellAt(pos)] {
		return centre, 0, false
	}
	abroad := pos.X > Width*halfTile
	if abroad {
		seat, pos = seat.Other(), Flip(pos)
	}
	for i := range s.footprints[seat] {
		w := &s.footprints[seat][i]
		if w.pos.Sub(pos).LenSquared() < (w.radius() + skin).Squared() {
			if abroad {
				return Flip(w.pos), w.radius() + skin, true
			}
			return w.pos, w.radius() + skin, true
		}
	}
	return centre, 0, false
}

// offBuildings moves a position out of the building it is in, if any.
func (s *Sim) offBuildings(seat Seat, pos fixed.Vec) fixed.Vec {
	if centre, radius, hit := s.buildingAt(seat, pos); hit {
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
