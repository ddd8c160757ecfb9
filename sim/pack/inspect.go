package pack

import (
	"fmt"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// flaw is why a layout is unfit to play on. It lies with a tower or, if that
// is -1, with a row.
type flaw struct {
	tower, row int
	cause      string
}

// inspect holds written and generated maps to the same standard.
func inspect(l *sim.Layout) *flaw {
	for i, t := range l.Tiles {
		if x, y, twin := i%sim.Width, i/sim.Width, l.Tiles[len(l.Tiles)-1-i]; t != twin {
			return &flaw{-1, y, fmt.Sprintf(
				"is lopsided: row %d, column %d is %q but its twin at row %d, column %d is %q; a map must look the same after a half turn",
				y+1, x+1, tileSymbols[t], sim.Height-y, sim.Width-x, tileSymbols[twin])}
		}
	}
	if f := inspectTowers(l); f != nil {
		return f
	}
	tileOf := func(p fixed.Vec) int { return int(p.Y/fixed.One)*sim.Width + int(p.X/fixed.One) }
	var reached [len(l.Tiles)]bool
	flood(l, &reached, tileOf(l.Towers[sim.KeepIndex]))
	for i, pos := range l.Towers {
		if !reached[tileOf(pos)] || !reached[tileOf(sim.Flip(pos))] {
			return &flaw{i, 0, "is unreachable: no path of grass and bridges leads to it from both keeps"}
		}
	}
	for i, t := range l.Tiles {
		if t.Walkable() && !reached[i] {
			return &flaw{-1, i / sim.Width, fmt.Sprintf("has ground in column %d that is cut off from the rest", i%sim.Width+1)}
		}
	}
	if n := l.Corners(); n > sim.MaxCorners {
		return &flaw{-1, 0, fmt.Sprintf("is too ragged: its obstacles have %d corners, and the limit is %d", n, sim.MaxCorners)}
	}
	return nil
}

func inspectTowers(l *sim.Layout) *flaw {
	const middle = sim.Height * fixed.One / 2
	radii := [sim.Towers]fixed.Num{maxKeepRadius, maxTowerRadius, maxTowerRadius}
	for i, pos := range l.Towers {
		switch {
		case pos.X+radii[i]+sim.Alley/2 > sim.Width*fixed.One/2:
			return &flaw{i, 0, "must be wholly on the left half"}
		case !l.Clearing(pos, radii[i]):
			return &flaw{i, 0, "needs grass all round: 2.75 tiles from the centre of a keep, 2.5 from that of a tower"}
		}
		for j, other := range l.Towers[:i] {
			if pos.Sub(other).Len() < radii[i]+radii[j]+sim.Alley {
				return &flaw{i, 0, "stands too close to another tower or the keep; leave 4 tiles between centres"}
			}
		}
	}
	if l.Towers[1].Y >= middle || l.Towers[2].Y <= middle {
		return &flaw{1, 0, "must have one tower above the middle row and one below"}
	}
	return nil
}

func flood(l *sim.Layout, reached *[sim.Width * sim.Height]bool, from int) {
	reached[from] = true
	for _, d := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		x, y := from%sim.Width+d[0], from/sim.Width+d[1]
		if l.Tile(x, y).Walkable() && !reached[y*sim.Width+x] {
			flood(l, reached, y*sim.Width+x)
		}
	}
}
