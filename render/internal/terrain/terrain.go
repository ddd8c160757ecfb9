// Package terrain paints any arena, and the woods round it, as one opaque
// picture. It needs no display, and the same arena always looks the same.
package terrain

import (
	"image"

	"bridgehead/sim"
)

// A Frame places the arena in a picture.
type Frame struct {
	Size  image.Point
	X, Y  float64 // the pixel of the arena's top left corner
	Tile  float64 // pixels across a tile
	Slant float64 // a tile's height over its width
}

func (f Frame) pixel(p point) (x, y float64) { return f.X + p.x*f.Tile, f.Y + p.y*f.Tile*f.Slant }

func (f Frame) ground(x, y float64) point {
	return point{(x - f.X) / f.Tile, (y - f.Y) / (f.Tile * f.Slant)}
}

// A point is a place on the ground, in tiles.
type point struct{ x, y float64 }

// A Ripple is a stretch of open water along which a wavelet may drift.
type Ripple struct {
	X, Y  float64 // its middle, in tiles
	Phase float64 // from 0 to 1, so that neighbours are out of step
}

// RippleReach is how many rows a wavelet may drift up or down from its Ripple.
const RippleReach = 0.45

// Paint returns the picture, and where its water may be animated. An unknown
// look is a meadow.
func Paint(arena *sim.Arena, lookName string, frame Frame) (*image.RGBA, []Ripple) {
	style, ok := looks[lookName]
	if !ok {
		style = looks["meadow"]
	}
	bridges := findBridges(&arena.Layout)
	s := &scene{
		layout: &arena.Layout, look: style, frame: frame,
		relief:  newRelief(&arena.Layout, wornWays(arena, bridges), frame),
		picture: image.NewRGBA(image.Rectangle{Max: frame.Size}),
		sprites: map[variant]*image.RGBA{},
	}
	s.paintGround()
	s.paintGroundCover()
	for _, b := range bridges {
		s.paintBridge(b)
	}
	s.paintProps()
	return s.picture, s.ripples()
}

// A scene is a picture in progress.
type scene struct {
	layout  *sim.Layout
	look    *look
	frame   Frame
	relief  *relief
	picture *image.RGBA
	sprites map[variant]*image.RGBA
}

func (s *scene) ripples() (ripples []Ripple) {
	s.scatter(0.8, 11, func(p point, roll float64) {
		for _, dy := range []float64{-RippleReach - 0.3, 0, RippleReach + 0.3} {
			q := point{p.x, p.y + dy}
			if s.relief.at(q).water < 0.85 || tileNear(s.layout, q) == sim.Bridge {
				return
			}
		}
		// The woods overhang the water that lies to either side of the arena.
		if p.x > 0 && p.x < sim.Width {
			ripples = append(ripples, Ripple{p.x, p.y, roll})
		}
	})
	return ripples
}
