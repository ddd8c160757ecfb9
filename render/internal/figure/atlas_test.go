package figure

import (
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Reading pixels back needs a running game, and so a display.
func windowed() bool { return os.Getenv("BRIDGEHEAD_WINDOW") != "" }

type testGame struct {
	tests *testing.M
	code  int
}

func (g *testGame) Update() error {
	g.code = g.tests.Run()
	return ebiten.Termination
}
func (*testGame) Draw(*ebiten.Image)         {}
func (*testGame) Layout(_, _ int) (int, int) { return 64, 64 }

func TestMain(m *testing.M) {
	if !windowed() {
		os.Exit(m.Run())
	}
	g := &testGame{tests: m}
	if err := ebiten.RunGame(g); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(g.code)
}

func needWindow(tb testing.TB) {
	if !windowed() {
		tb.Skip("set BRIDGEHEAD_WINDOW=1 to run with a display")
	}
}

func readBack(img *ebiten.Image) *image.RGBA {
	pixels := image.NewRGBA(img.Bounds())
	img.ReadPixels(pixels.Pix)
	return pixels
}

func TestEveryFigureFitsOnePage(t *testing.T) {
	for _, pixelsPerTile := range []float64{22, playingSize, 32, 96} {
		density := texelsPerTile(pixelsPerTile)
		room := shelves{side: pageSide(density)}
		for _, art := range figures.ids() {
			d := figures[art]()
			sprites := rasterise(d, d.scale(density), teamMain)
			if _, ok := room.placeAll(append(sprites, sprites...)); !ok {
				t.Fatalf("at %v pixels a tile, the page is full at %s", pixelsPerTile, art)
			}
		}
	}
}

func TestAtlasMatchesTheContactSheet(t *testing.T) {
	needWindow(t)
	a := NewAtlas(playingSize, DefaultPalette())
	defer a.Dispose()
	dst := ebiten.NewImage(4*playingSize, 4*playingSize)
	pose := Pose{Action: Strike, Phase: 0.3}
	for _, art := range figures.ids() {
		dst.Clear()
		a.Draw(dst, art, 1, 2*playingSize, 3*playingSize, pose)
		if share := difference(readBack(dst), snapshot(art, 1, pose.stance()), inColour); !(share < 0.02) {
			t.Errorf("%s differs in %.0f%% of its pixels", art, 100*share)
		}
	}
}

func TestTintsAndFlashes(t *testing.T) {
	needWindow(t)
	var ghost ebiten.ColorScale
	ghost.ScaleAlpha(0.5)
	poses := []Pose{{}, {FaceLeft: true}, {Flash: 0.5}, {Flash: 1}, {Tint: ghost}, {Action: Fall, Phase: 0.8}}
	a := NewAtlas(60, DefaultPalette())
	defer a.Dispose()
	dst := ebiten.NewImage(160*len(poses), 320)
	for i, pose := range poses {
		a.Draw(dst, "bear", 0, float64(80+160*i), 160, pose)
		a.Draw(dst, "badger", 1, float64(80+160*i), 290, pose)
	}
	img := readBack(dst)
	belly := func(pose int) (red, alpha uint8) {
		c := img.RGBAAt(80+160*pose, 90)
		return c.R, c.A
	}
	plain, _ := belly(0)
	if flashed, _ := belly(3); flashed <= plain {
		t.Errorf("a flash took red from %d to %d", plain, flashed)
	}
	if _, alpha := belly(4); alpha < 126 || alpha > 129 {
		t.Errorf("a half-clear ghost has alpha %d where its parts overlap", alpha)
	}
	backed := ebiten.NewImageFromImage(lawn(img.Rect.Dx(), img.Rect.Dy()))
	backed.DrawImage(dst, nil)
	shoot(t, "figures-tints", readBack(backed))
}

func BenchmarkDraw300(b *testing.B) {
	needWindow(b)
	a := NewAtlas(playingSize, DefaultPalette())
	defer a.Dispose()
	dst := ebiten.NewImage(64, 64)
	ids := figures.ids()
	frame := func() {
		for i := range 300 {
			a.Draw(dst, ids[i%len(ids)], Team(i%2), float64(i*4), 60, Pose{Action: Action(i % 4), Phase: float64(i) / 300})
		}
		// Flushing is the graphics driver's work, so it is left out of the time.
		b.StopTimer()
		dst.At(0, 0)
		b.StartTimer()
	}
	frame()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}

func BenchmarkFirstDraw(b *testing.B) {
	d := figures["tortoise"]()
	for b.Loop() {
		rasterise(d, d.scale(texelsPerTile(playingSize)), teamMain)
	}
}

func BenchmarkPortrait(b *testing.B) {
	for b.Loop() {
		Portrait("tortoise", 84, 84, teamMain)
	}
}
