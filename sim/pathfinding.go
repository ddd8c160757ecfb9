package sim

import "bridgehead/sim/fixed"

// Units take shortest paths for a walker one tile wide. Such a path is straight
// except at the tiles diagonally off an obstacle's corner, so only those few
// need tables. Buildings are not obstacles here: see [Layout.Clearing].

// MaxCorners bounds the obstacle corners of a layout.
const MaxCorners = 200

// noPath is longer than any walk, and small enough to add to itself.
const noPath = fixed.Num(1 << 28)

type corner struct {
	at       cell
	straight [tiles]fixed.Num // to each tile in plain view, else noPath
	walk     [tiles]fixed.Num // to each tile by the shortest way
}

func (a *Arena) findNearestLand() {
	for c := range cell(tiles) {
		a.nearestLand[c] = c
		if a.Tiles[c].Walkable() {
			continue
		}
		a.blocked = append(a.blocked, c)
		best := noPath.Squared()
		for land := range cell(tiles) {
			if d := land.centre().Sub(c.centre()).LenSquared(); d < best && a.Tiles[land].Walkable() {
				best, a.nearestLand[c] = d, land
			}
		}
	}
}

// Corners counts the tiles at which a shortest way may bend.
func (l *Layout) Corners() int {
	n := 0
	for c := range cell(tiles) {
		if l.isCorner(c) {
			n++
		}
	}
	return n
}

func (l *Layout) isCorner(c cell) bool {
	x, y := c.xy()
	for _, d := range [...][2]int{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		if l.Tile(x, y).Walkable() && !l.Tile(x+d[0], y+d[1]).Walkable() &&
			l.Tile(x+d[0], y).Walkable() && l.Tile(x, y+d[1]).Walkable() {
			return true
		}
	}
	return false
}

func (a *Arena) findCorners() {
	a.corners = make([]corner, 0, min(a.Corners(), MaxCorners))
	for c := range cell(tiles) {
		if !a.isCorner(c) || len(a.corners) == MaxCorners {
			continue
		}
		// Filled in place: on s390x, copying these arrays within a stack frame overruns it.
		a.corners = a.corners[:len(a.corners)+1]
		k := &a.corners[len(a.corners)-1]
		k.at = c
		for to := range cell(tiles) {
			k.straight[to] = a.straight(c, to)
			k.walk[to] = k.straight[to]
		}
	}
	// Floyd–Warshall, with corners as the only places to turn.
	for v := range a.corners {
		via := &a.corners[v]
		for i := range a.corners {
			walk := &a.corners[i].walk
			first := walk[via.at]
			for to := range walk {
				walk[to] = min(walk[to], first+via.walk[to])
			}
		}
	}
}

// straight returns the distance between two tiles if one can slide onto the
// other without touching an obstacle, and noPath if not.
func (a *Arena) straight(from, to cell) fixed.Num {
	x0, y0 := from.xy()
	x1, y1 := to.xy()
	dx, dy := x1-x0, y1-y0
	width := max(dx, -dx) + max(dy, -dy)
	for _, c := range a.blocked {
		x, y := c.xy()
		if (x-x0)*(x-x1) > 0 || (y-y0)*(y-y1) > 0 {
			continue
		}
		if off := dx*(y-y0) - dy*(x-x0); max(off, -off) < width {
			return noPath
		}
	}
	return to.centre().Sub(from.centre()).Len()
}

// direct is the way that needs no corner.
const direct = -1

// route returns the corner to head for, or direct, and the length of the walk.
func (a *Arena) route(from, goal cell) (next int, length fixed.Num) {
	from, goal = a.nearestLand[from], a.nearestLand[goal]
	next, length = direct, a.straight(from, goal)
	if length < noPath {
		return next, length
	}
	for i := range a.corners {
		k := &a.corners[i]
		if d := k.straight[from] + k.walk[goal]; d < length && k.at != from {
			next, length = i, d
		}
	}
	return next, length
}

// Walk returns the length of the shortest way on foot between two positions
// in the arena, from tile to tile, and whether there is one.
func (a *Arena) Walk(from, to fixed.Vec) (fixed.Num, bool) {
	_, length := a.route(cellAt(inside(from)), cellAt(inside(to)))
	return length, length < noPath
}

// Waypoint returns the place to head for on the way between two positions.
func (a *Arena) Waypoint(from, to fixed.Vec) fixed.Vec {
	if next, _ := a.route(cellAt(inside(from)), cellAt(inside(to))); next != direct {
		return a.corners[next].at.centre()
	}
	return to
}

// firstLeg is the first part of a route, small enough to keep for every pair of tiles.
type firstLeg uint8

const (
	notCached firstLeg = iota
	straightOn
	firstCorner
)

func (a *Arena) firstLeg(from, goal cell) firstLeg {
	next, _ := a.route(from, goal)
	return firstLeg(next - direct + int(straightOn))
}
