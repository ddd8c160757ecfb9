package terrain

import (
	"image/color"

	"bridgehead/render/internal/paint"
	"bridgehead/sim"
)

var (
	shade = hex(0x1f2a24)
	light = hex(0xfffae0)
)

func (s *scene) paintGround() {
	r, size := s.relief, s.frame.Size
	line := make([]sample, r.columns)
	pixelsPerTile := float32(s.frame.Tile)
	left, step := s.frame.ground(0.5, 0).x, 1/s.frame.Tile
	for y := range size.Y {
		groundY := s.frame.ground(0, float64(y)+0.5).y
		v := (groundY-r.corner.y)*samplesPerTile - 0.5
		row := r.samples[int(v)*r.columns:]
		for i := range line {
			line[i] = row[i].towards(row[i+r.columns], float32(v-float64(int(v))))
		}
		pixels := s.picture.Pix[y*s.picture.Stride:]
		for x := range size.X {
			groundX := left + float64(x)*step
			u := (groundX-r.corner.x)*samplesPerTile - 0.5
			here := line[int(u)].towards(line[int(u)+1], float32(u-float64(int(u))))
			// The offsets keep the sum positive, where truncation is flooring.
			chequered := (int(groundX+64*sim.Width)+int(groundY+64*sim.Height))&1 == 0
			c := s.look.colour(&here, chequered, pixelsPerTile)
			*(*[4]uint8)(pixels[4*x:]) = [4]uint8{c.R, c.G, c.B, 0xff}
		}
	}
}

// colour lays the ground's coats one over another. Each has an edge about a
// pixel wide, where its measure crosses a threshold.
func (l *look) colour(s *sample, chequered bool, sharp float32) color.RGBA {
	c := l.grass
	coat(&c, l.dry, (s.growth-0.3)*sharp*2, 1)
	coat(&c, l.lush, (-0.3-s.growth)*sharp*2, 1)
	if chequered {
		// Faint enough to ignore, and enough to count tiles by.
		c.R, c.G, c.B = c.R-3, c.G-3, c.B-2
	}
	if s.lane < 0.4 {
		coat(&c, l.lane, (0.2-s.lane)*sharp, 0.3)
		coat(&c, l.lane, -s.lane*sharp, 0.9)
		coat(&c, light, (-0.42-s.lane+0.15*s.growth)*sharp, 0.1)
	}
	if s.woods > -0.1 {
		coat(&c, l.woods, s.woods*sharp, 0.85)
		coat(&c, shade, (s.woods-0.9-0.4*s.growth)*sharp, 0.14)
	}
	if s.water > 0.15 {
		coat(&c, l.lane, (s.water-0.24)*sharp, 0.55)
		coat(&c, shade, (s.water-0.43)*sharp, 0.55)
		coat(&c, l.bank, (s.water-0.48)*sharp, 1)
		open := min(s.water-0.08, s.behind)
		coat(&c, l.foam, (open-0.5)*sharp, 1)
		coat(&c, l.shallows, (open-0.57)*sharp, 1)
		coat(&c, l.deep, min((s.depth-0.76)*2, open-0.7)*sharp, 0.5)
		coat(&c, l.deep, min((s.depth-0.88)*2, open-0.8)*sharp, 0.8)
	}
	return c
}

// coat paints over c, which lies a number of pixels inside the coat's edge.
func coat(c *color.RGBA, over color.RGBA, pixelsInside, opacity float32) {
	if pixelsInside > -0.5 {
		*c = paint.Mix(*c, over, float64(min(pixelsInside+0.5, 1)*opacity))
	}
}
