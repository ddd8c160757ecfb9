package sim

import "bridgehead/sim/fixed"

// The size of every arena, in tiles.
const (
	Width  = 32
	Height = 18
)

const (
	tiles    = Width * Height
	halfTile = fixed.One / 2
)

// Flip converts a position from one seat's frame to the other's.
func Flip(p fixed.Vec) fixed.Vec {
	return fixed.Vec{X: Width*fixed.One - p.X, Y: Height*fixed.One - p.Y}
}

// Tile is a sort of terrain.
type Tile uint8

// The sorts of terrain. Fliers cross all of them and leapers jump Water.
const (
	Grass Tile = iota
	Bridge
	Water
	Rock
)

// Walkable reports whether ground units may stand on the tile.
func (t Tile) Walkable() bool { return t <= Bridge }

// Layout is a compiled map. Its tiles are symmetric under a half turn, so it
// reads the same from both seats.
type Layout struct {
	Tiles  [tiles]Tile       // row by row
	Towers [Towers]fixed.Vec // of the seat on the left
	Pocket fixed.Num         // how far right troops may go in a lane whose tower has fallen
}

// Tile returns the terrain in a column and a row. Beyond the arena is Rock.
func (l *Layout) Tile(x, y int) Tile {
	if uint(x) >= Width || uint(y) >= Height {
		return Rock
	}
	return l.Tiles[y*Width+x]
}

// TileAt returns the terrain at a position.
func (l *Layout) TileAt(p fixed.Vec) Tile {
	return l.Tile(int(p.X>>10), int(p.Y>>10))
}

// Arena is a Layout with the tables for finding a way across it.
type Arena struct {
	Layout
	blocked     []cell                   // every tile that is not walkable
	nearestLand [tiles]cell              // the nearest walkable tile to each
	corners     []corner                 // where shortest ways bend
	march       [Towers][tiles]fixed.Num // the walk from each tile to each enemy tower
}

// NewArena prepares a layout for play.
func NewArena(l Layout) *Arena {
	a := &Arena{Layout: l}
	a.findNearestLand()
	a.findCorners()
	for i, pos := range l.Towers {
		goal := cellAt(Flip(pos))
		for from := range cell(tiles) {
			_, a.march[i][from] = a.route(from, goal)
		}
	}
	return a
}

// cell is the index of a tile.
type cell int32

// cellAt returns the tile of a position inside the arena.
func cellAt(p fixed.Vec) cell { return cell(uint32(p.Y)>>10*Width + uint32(p.X)>>10) }

func sameTile(a, b fixed.Vec) bool { return uint32((a.X^b.X)|(a.Y^b.Y)) < uint32(fixed.One) }

func (c cell) xy() (x, y int) { return int(uint32(c) % Width), int(uint32(c) / Width) }

func (c cell) centre() fixed.Vec {
	x, y := c.xy()
	return fixed.Vec{X: fixed.Num(x)*fixed.One + halfTile, Y: fixed.Num(y)*fixed.One + halfTile}
}

// inside returns the nearest position that keeps a little off the arena's rim.
func inside(p fixed.Vec) fixed.Vec {
	const rim = fixed.One / 4
	return fixed.Vec{X: max(rim, min(p.X, Width*fixed.One-rim)), Y: max(rim, min(p.Y, Height*fixed.One-rim))}
}
