package terrain

import (
	"math"

	"bridgehead/sim"
)

// A relief holds smooth measures of the ground on a coarse grid. Painting cuts
// them at thresholds, which gives crisp, rounded shapes at any size for little work.
type relief struct {
	corner        point
	columns, rows int
	samples       []sample
}

const samplesPerTile = 6

type sample struct {
	water  float32 // 0 on land, 1 in water, a half at the shore
	behind float32 // the same a little further up the screen, where a bank shows its face
	depth  float32
	lane   float32 // tiles outside the nearest worn way
	growth float32 // picks the tone of the grass
	woods  float32 // tiles outside the arena
}

func (a sample) towards(b sample, t float32) sample {
	return sample{
		a.water + (b.water-a.water)*t, a.behind + (b.behind-a.behind)*t, a.depth + (b.depth-a.depth)*t,
		a.lane + (b.lane-a.lane)*t, a.growth + (b.growth-a.growth)*t, a.woods + (b.woods-a.woods)*t,
	}
}

func newRelief(l *sim.Layout, ways []stretch, frame Frame) *relief {
	const beside, below = 2, 5 // tiles from which scenery can reach into the picture
	from, to := frame.ground(0, 0), frame.ground(float64(frame.Size.X), float64(frame.Size.Y))
	r := &relief{corner: point{math.Floor(from.x) - beside, math.Floor(from.y) - beside}}
	r.columns = floor(to.x+beside-r.corner.x+1) * samplesPerTile
	r.rows = floor(to.y+below-r.corner.y+1) * samplesPerTile
	r.samples = make([]sample, r.columns*r.rows)

	wet := make([]float32, len(r.samples))
	for i := range wet {
		// The shore wanders, but never so far that a unit on it seems to wade.
		p := r.place(i)
		p.x += (0.16 + 0.25*max(0, min(outside(p), 2))) * noise(p, 2.4, 6)
		if t := tileNear(l, p); t == sim.Water || t == sim.Bridge {
			wet[i] = 1
		}
	}
	wet = r.blur(r.blur(wet, 2), 1)
	deep := r.blur(wet, 4)
	for i := range r.samples {
		p := r.place(i)
		fine, broad := noise(p, 0.55, 1), noise(p, 1.7, 2)
		r.samples[i] = sample{
			water:  wet[i] + float32(0.05*fine+0.14*broad),
			depth:  deep[i] + float32(0.07*broad),
			lane:   2,
			growth: float32(noise(p, 3.6, 3) + 0.35*broad + 0.07*fine),
			woods:  float32(outside(p) - 0.2 + 0.06*fine + 0.12*broad),
		}
		r.samples[i].behind = r.samples[max(i-2*r.columns, i%r.columns)].water
	}
	for _, way := range ways {
		r.wear(way)
	}
	for i := range r.samples {
		if s := &r.samples[i]; s.lane < 1 {
			s.lane += float32(0.09*noise(r.place(i), 0.45, 4) + 0.14*noise(r.place(i), 1.5, 5))
		}
	}
	return r
}

// tileNear extends the arena's edge outward, so that a river runs out of the picture.
func tileNear(l *sim.Layout, p point) sim.Tile {
	return l.Tile(max(0, min(floor(p.x), sim.Width-1)), max(0, min(floor(p.y), sim.Height-1)))
}

// outside returns the distance to the arena's rim, negative within it.
func outside(p point) float64 {
	return max(math.Abs(p.x-sim.Width/2)-sim.Width/2, math.Abs(p.y-sim.Height/2)-sim.Height/2)
}

func (r *relief) place(index int) point {
	return point{
		r.corner.x + (float64(index%r.columns)+0.5)/samplesPerTile,
		r.corner.y + (float64(index/r.columns)+0.5)/samplesPerTile,
	}
}

func (r *relief) farCorner() point { return r.place(len(r.samples) - 1) }

func (r *relief) cell(p point) (column, row int) {
	return max(0, min(floor((p.x-r.corner.x)*samplesPerTile), r.columns-1)),
		max(0, min(floor((p.y-r.corner.y)*samplesPerTile), r.rows-1))
}

func (r *relief) at(p point) sample {
	column, row := r.cell(p)
	return r.samples[row*r.columns+column]
}

// blur averages over a square, one axis at a time.
func (r *relief) blur(values []float32, radius int) []float32 {
	across, down := make([]float32, len(values)), make([]float32, len(values))
	share := 1 / float32(2*radius+1)
	for y := range r.rows {
		for x := range r.columns {
			for d := -radius; d <= radius; d++ {
				across[y*r.columns+x] += share * values[y*r.columns+max(0, min(x+d, r.columns-1))]
			}
		}
	}
	for y := range r.rows {
		for d := -radius; d <= radius; d++ {
			for x, v := range across[max(0, min(y+d, r.rows-1))*r.columns:][:r.columns] {
				down[y*r.columns+x] += share * v
			}
		}
	}
	return down
}

func (r *relief) wear(s stretch) {
	reach := s.halfWidth + 1
	left, top := r.cell(point{min(s.from.x, s.to.x) - reach, min(s.from.y, s.to.y) - reach})
	right, bottom := r.cell(point{max(s.from.x, s.to.x) + reach, max(s.from.y, s.to.y) + reach})
	for y := top; y <= bottom; y++ {
		for i := y*r.columns + left; i <= y*r.columns+right; i++ {
			r.samples[i].lane = min(r.samples[i].lane, float32(s.distance(r.place(i))-s.halfWidth))
		}
	}
}
