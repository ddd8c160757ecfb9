package terrain

import (
	"math"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// A stretch is a straight piece of bare earth with round ends.
type stretch struct {
	from, to  point
	halfWidth float64
}

func (s stretch) distance(p point) float64 {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	t := max(0, min(((p.x-s.from.x)*dx+(p.y-s.from.y)*dy)/(dx*dx+dy*dy+1e-9), 1))
	return math.Hypot(p.x-s.from.x-t*dx, p.y-s.from.y-t*dy)
}

// wornWays returns the yards of the towers, and the ways from the keep to each
// tower and on to the bridges.
func wornWays(a *sim.Arena, bridges []bridge) []stretch {
	keep, towers := a.Towers[sim.KeepIndex], a.Towers[1:]
	ways := []stretch{{pointOf(keep), pointOf(keep), 2.2}}
	for _, tower := range towers {
		ways = append(ways, stretch{pointOf(tower), pointOf(tower), 1.75})
		elbow := point{pointOf(keep).x, pointOf(tower).y}
		if a.TileAt(elbow.vec()) == sim.Grass {
			ways = append(ways, curve([]point{pointOf(keep), elbow, pointOf(tower)}, 0.5)...)
		}
		if len(bridges) == 0 {
			ways = append(ways, curve(walk(a, tower, sim.Flip(tower)), 0.7)...)
		}
	}
	for _, b := range bridges {
		mouths := b.mouths()
		mouth := mouths[0]
		if distance(a, keep, mouths[1].vec()) < distance(a, keep, mouth.vec()) {
			mouth = mouths[1]
		}
		nearest := min(distance(a, towers[0], mouth.vec()), distance(a, towers[1], mouth.vec()))
		for _, tower := range towers {
			if distance(a, tower, mouth.vec()) <= nearest+2*fixed.One {
				ways = append(ways, curve(append(walk(a, tower, mouth.vec()), b.centre()), 0.72)...)
			}
		}
	}
	for _, way := range ways {
		ways = append(ways, stretch{way.from.flip(), way.to.flip(), way.halfWidth})
	}
	return ways
}

func distance(a *sim.Arena, from, to fixed.Vec) fixed.Num {
	length, _ := a.Walk(from, to)
	return length
}

func walk(a *sim.Arena, from, to fixed.Vec) []point {
	path := []point{pointOf(from)}
	for from != to && len(path) < sim.MaxCorners {
		from = a.Waypoint(from, to)
		path = append(path, pointOf(from))
	}
	return path
}

// curve rounds a path by cutting its corners.
func curve(path []point, halfWidth float64) (stretches []stretch) {
	for range 3 {
		cut := []point{path[0]}
		for i, to := range path[1:] {
			cut = append(cut, path[i].towards(to, 0.25), path[i].towards(to, 0.75))
		}
		path = append(cut, path[len(path)-1])
	}
	for i, to := range path[1:] {
		stretches = append(stretches, stretch{path[i], to, halfWidth})
	}
	return stretches
}

func pointOf(v fixed.Vec) point {
	return point{float64(v.X) / float64(fixed.One), float64(v.Y) / float64(fixed.One)}
}

func (p point) vec() fixed.Vec {
	return fixed.Vec{X: fixed.Num(p.x * float64(fixed.One)), Y: fixed.Num(p.y * float64(fixed.One))}
}

func (p point) flip() point { return point{sim.Width - p.x, sim.Height - p.y} }

func (p point) towards(to point, t float64) point {
	return point{p.x + (to.x-p.x)*t, p.y + (to.y-p.y)*t}
}
