package terrain

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"bridgehead/render/internal/paint"
	"bridgehead/sim"
)

// A variant is a drawing in one of a look's three foliages, each with its own size.
type variant struct {
	name   string
	tone   int
	shaded bool
}

type prop struct {
	name string
	at   point
}

func pick(names []string, roll float64) string { return names[int(roll*997)%len(names)] }

// paintGroundCover adds what lies flat: grass, flowers, pebbles and lily pads.
func (s *scene) paintGroundCover() {
	s.scatter(1.05, 20, func(p point, roll float64) {
		switch here := s.relief.at(p); {
		case here.water > 0.1 || here.woods > -0.2:
		case here.lane < -0.1 && roll < 0.22:
			s.put(prop{"pebbles", p})
		case here.lane > 0.3 && roll < 0.3+0.35*math.Abs(float64(here.growth)):
			s.put(prop{pick(s.look.litter, roll), p})
		}
	})
	s.scatter(0.9, 21, func(p point, roll float64) {
		if here := s.relief.at(p); roll < s.look.lilies && min(here.water, here.behind) > 0.88 {
			s.put(prop{"lily", p})
		}
	})
}

// paintProps adds what stands up, from back to front.
func (s *scene) paintProps() {
	props := slices.Concat(s.rocks(), s.hedge(), s.forest())
	s.scatter(0.6, 22, func(p point, roll float64) {
		if here := s.relief.at(p); roll < s.look.reeds && here.water > 0.3 && here.water < 0.7 && !s.nearBridge(p) {
			props = append(props, prop{"reeds", p})
		}
	})
	slices.SortStableFunc(props, func(a, b prop) int { return cmp.Compare(a.at.y, b.at.y) })
	for _, p := range props {
		s.put(p)
	}
}

func (s *scene) nearBridge(p point) bool {
	return count(s.layout, image.Rect(-1, -2, 2, 2).Add(image.Pt(floor(p.x), floor(p.y))), sim.Bridge) > 0
}

func (s *scene) rocks() (props []prop) {
	for i, t := range s.layout.Tiles {
		if x, y := i%sim.Width, i/sim.Width; t == sim.Rock {
			at := point{float64(x) + 0.42 + 0.16*hash01(x, y, 30), float64(y) + 0.55 + 0.2*hash01(x, y, 31)}
			props = append(props, prop{pick([]string{"rock", "crag"}, hash01(x, y, 32)), at})
		}
	}
	return props
}

// hedge lines the rim with things too low to hide a fight.
func (s *scene) hedge() (props []prop) {
	names := []string{"bush", "bush", "bush", "bush", "bramble", "bramble", "rock", "stump", "toadstools"}
	add := func(p point, i, side int) {
		p = point{p.x + 0.3*hash01(i, side, 40) - 0.15, p.y + 0.3*hash01(i, side, 41) - 0.15}
		if s.dry(p, 0.4) && hash01(i, side, 42) < 0.85 {
			props = append(props, prop{pick(names, hash01(i, side, 43)), p})
		}
	}
	for x := range sim.Width + 1 {
		add(point{float64(x), -0.45}, x, 0)
		add(point{float64(x), sim.Height + 1.05}, x, 1)
	}
	for y := range sim.Height + 1 {
		stagger := 0.3 * float64(y%2)
		add(point{-0.55 - stagger, float64(y)}, y, 2)
		add(point{sim.Width + 0.55 + stagger, float64(y)}, y, 3)
	}
	return props
}

func (s *scene) forest() (props []prop) {
	s.scatter(1.4, 50, func(p point, roll float64) {
		// A tree in front of the arena stands far enough off that its crown stays out.
		clearOfArena := p.y < -0.5 || p.y > sim.Height+4 || p.x < -1.25 || p.x > sim.Width+1.25
		switch {
		case !s.dry(p, 0.9):
		case clearOfArena && roll < 0.9:
			props = append(props, prop{pick(s.look.trees, roll), p})
		case outside(p) > 1.3:
			props = append(props, prop{pick([]string{"bush", "bramble", "toadstools", "stump"}, roll), p})
		}
	})
	return props
}

func (s *scene) dry(p point, radius float64) bool {
	return max(s.relief.at(point{p.x - radius, p.y}).water, s.relief.at(p).water, s.relief.at(point{p.x + radius, p.y}).water) < 0.3
}

func (s *scene) put(p prop) {
	const reach = 3 // tiles; no drawing extends further from its origin
	x, y := s.frame.pixel(p.at)
	if !image.Pt(int(x), int(y)).In(s.picture.Rect.Inset(-int(reach * s.frame.Tile))) {
		return
	}
	v := variant{p.name, int(3 * hash01(floor(p.at.x*16), floor(p.at.y*16), 60)), outside(p.at) > 0}
	if s.sprites[v] == nil {
		size := [...]float64{1, 0.9, 1.08}[v.tone]
		s.sprites[v] = paint.Load("arena/"+v.name).Sprite(s.frame.Tile*size, s.look.foliage[v.tone])
		if v.shaded {
			haze(s.sprites[v], s.look.woods)
		}
	}
	s.stamp(s.sprites[v], p.at)
}

// haze mutes scenery beyond the rim, so that the eye stays on the fight.
func haze(img *image.RGBA, c color.RGBA) {
	const percent = 28
	for i := 0; i < len(img.Pix); i += 4 {
		alpha := int(img.Pix[i+3])
		for j, v := range [...]uint8{c.R, c.G, c.B} {
			img.Pix[i+j] = uint8((int(img.Pix[i+j])*(100-percent) + int(v)*alpha/0xff*percent) / 100)
		}
	}
}

func (s *scene) stamp(sprite *image.RGBA, at point) {
	x, y := s.frame.pixel(at)
	draw.Draw(s.picture, sprite.Rect.Add(image.Pt(floor(x+0.5), floor(y+0.5))), sprite, sprite.Rect.Min, draw.Over)
}
