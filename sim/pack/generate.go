package pack

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// mapStream is the stream of the match seed that shapes a generated map.
const mapStream = 2

// generate draws maps until one passes inspection. What it draws for a seed
// belongs to the rules version, since replays hold the seed alone.
func generate(seed uint32) *Map {
	g := generator{dice: sim.NewDice(seed, mapStream)}
	for g.draw(); inspect(&g.Layout) != nil; {
		g.draw()
	}
	m := &Map{Info: random.Info, Look: looks()[g.between(0, 2)], Arena: sim.NewArena(g.Layout)}
	m.Digest = m.digest()
	return m
}

type generator struct {
	sim.Layout
	dice sim.Dice
}

func (g *generator) between(least, most int) int {
	return least + int(g.dice.Intn(int32(most-least+1)))
}

// paint turns one terrain into another in a rectangle and in its twin.
func (g *generator) paint(left, top, width, height int, from, to sim.Tile) {
	for y := top; y < min(top+height, sim.Height); y++ {
		for x := left; x < left+width; x++ {
			if i := y*sim.Width + x; g.Tiles[i] == from {
				g.Tiles[i], g.Tiles[len(g.Tiles)-1-i] = to, to
			}
		}
	}
}

func (g *generator) draw() {
	const bank, half = sim.Width/2 - 1, fixed.One / 2
	g.Layout = sim.Layout{Pocket: fixed.Num(g.between(20, 22)) * fixed.One}
	x, y := fixed.Num(g.between(12, 15))*half, fixed.Num(g.between(6, 9))*half
	g.Towers = [sim.Towers]fixed.Vec{
		{X: 3 * fixed.One, Y: sim.Height * half}, {X: x, Y: y}, {X: x, Y: sim.Height*fixed.One - y},
	}

	g.paint(bank, 0, 2, sim.Height, sim.Grass, sim.Water)
	for range g.between(0, 2) { // bays in the left bank
		g.paint(bank-1, g.between(0, sim.Height-3), 1, g.between(3, 5), sim.Grass, sim.Water)
	}
	bridge := func(top, height int) {
		g.paint(bank-1, top, 1, height, sim.Water, sim.Grass)
		g.paint(bank+2, top, 1, height, sim.Water, sim.Grass)
		g.paint(bank, top, 2, height, sim.Water, sim.Bridge)
	}
	switch g.between(0, 4) {
	case 0:
		bridge(7, 4)
	case 1:
		bridge(g.between(1, 3), 2)
		bridge(8, 2)
	default:
		bridge(g.between(1, 4), g.between(2, 3))
	}
	for range g.between(1, 3) { // outcrops and ponds, with room to pass between them and the river
		obstacle := sim.Water + sim.Tile(g.between(0, 1))
		g.paint(g.between(9, 10), g.between(0, sim.Height-2), 2, g.between(2, 3), sim.Grass, obstacle)
	}
}
