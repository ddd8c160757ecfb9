package terrain

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

var frame = Frame{Size: image.Pt(1280, 540), X: 80, Y: 70, Tile: 35, Slant: 0.72}

// bent is the upper half of a map whose river doubles back under an upright
// bridge, with a lake at the rim and a bridge that is no rectangle.
const bent = `
	..........##.......~~...........
	...................~~...........
	...................==.......~~~~
	...................===......~~~~
	...................~~~.......~~~
	...................~~...........
	...........#.......~~...........
	..................~~~...........
	...........~~~~==~~~~...........`

func arenaOf(upperHalf string) *sim.Arena {
	l := sim.Layout{Towers: [sim.Towers]fixed.Vec{point{3, 9}.vec(), point{6.5, 3.5}.vec(), point{6.5, 14.5}.vec()}}
	for i, symbol := range strings.Join(strings.Fields(upperHalf), "") {
		l.Tiles[i] = sim.Tile(strings.IndexRune(".=~#", symbol))
		l.Tiles[len(l.Tiles)-1-i] = l.Tiles[i]
	}
	return sim.NewArena(l)
}

func TestWaterLooksWetAndTheRestDry(t *testing.T) {
	arena := arenaOf(bent)
	for name := range looks {
		img, ripples := Paint(arena, name, frame)
		save(t, "terrain-"+name, img)
		if !img.Opaque() {
			t.Errorf("%s is not opaque", name)
		}
		var wet, all [sim.Rock + 1]int
		for i, tile := range arena.Tiles {
			x, y := frame.pixel(point{float64(i%sim.Width) + 0.5, float64(i/sim.Width) + 0.7})
			if c := img.RGBAAt(int(x), int(y)); int(c.B) > int(c.R)+25 {
				wet[tile]++
			}
			all[tile]++
		}
		// Reeds and lilies cover some of the water.
		if wet[sim.Grass]+wet[sim.Bridge] > 0 || wet[sim.Water] < all[sim.Water]*3/4 {
			t.Errorf("%s: of %v tiles by sort, %v look wet", name, all, wet)
		}
		for _, r := range ripples {
			if tileNear(&arena.Layout, point{r.X, r.Y}) != sim.Water {
				t.Errorf("%s: a ripple on land at %v", name, r)
			}
		}
	}
}

func TestPlanksLieAcrossTheWay(t *testing.T) {
	for _, b := range findBridges(&arenaOf(bent).Layout) {
		if middle := b.Min.X == 15; b.Dx() > 1 && b.upright != middle {
			t.Errorf("the bridge at %v has upright %v", b.Rectangle, b.upright)
		}
	}
}

func TestAnUnknownLookIsAMeadow(t *testing.T) {
	dry := arenaOf("")
	meadow, _ := Paint(dry, "meadow", frame)
	if unknown, _ := Paint(dry, "tundra", frame); !bytes.Equal(meadow.Pix, unknown.Pix) {
		t.Error("the pictures differ")
	}
}

func save(t *testing.T, name string, img image.Image) {
	t.Helper()
	folder := os.Getenv("BRIDGEHEAD_SHOTS")
	if folder == "" {
		return
	}
	var data bytes.Buffer
	if err := errors.Join(png.Encode(&data, img), os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, name+".png"), data.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}
