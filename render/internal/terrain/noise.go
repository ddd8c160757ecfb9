package terrain

import "math"

// hash01 returns a number from 0 to 1 that depends only on its arguments, so
// that nothing moves when the window is resized.
func hash01(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(salt)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// noise varies smoothly between -1 and 1, with hills about size tiles apart.
func noise(p point, size float64, salt int) float64 {
	// The lattice is turned so that its rows do not show.
	u, v := (0.8*p.x+0.6*p.y)/size, (0.8*p.y-0.6*p.x)/size
	x, y := floor(u), floor(v)
	s, t := ease(u-float64(x)), ease(v-float64(y))
	upper := hash01(x, y, salt)*(1-s) + hash01(x+1, y, salt)*s
	lower := hash01(x, y+1, salt)*(1-s) + hash01(x+1, y+1, salt)*s
	return 2*(upper*(1-t)+lower*t) - 1
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

func floor(v float64) int { return int(math.Floor(v)) }

// scatter visits one jittered point in each square of a grid that covers the
// picture, and as far beyond it as a tree could reach in from.
func (s *scene) scatter(spacing float64, salt int, visit func(p point, roll float64)) {
	from, to := s.relief.corner, s.relief.farCorner()
	for y := floor(from.y / spacing); y <= floor(to.y/spacing); y++ {
		for x := floor(from.x / spacing); x <= floor(to.x/spacing); x++ {
			jitterX, jitterY := 0.15+0.7*hash01(x, y, salt), 0.15+0.7*hash01(x, y, salt+100)
			visit(point{(float64(x) + jitterX) * spacing, (float64(y) + jitterY) * spacing}, hash01(x, y, salt+200))
		}
	}
}
