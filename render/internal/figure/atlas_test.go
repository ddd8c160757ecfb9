package figure

import (
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/render/internal/display"
)

func TestMain(m *testing.M) { os.Exit(display.Run(m)) }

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
			sprites := rasterise(d, d.scale(density), DefaultPalette()[0])
			if _, ok := room.placeAll(append(sprites, sprites...)); !ok {
				t.Fatalf("at %v pixels a tile, the page is full at %s", pixelsPerTile, art)
			}
		}
	}
}

func TestAtlasMatchesTheContactSheet(t *testing.T) {
	display.InFrame(t, func() { atlasMatchesTheContactSheet(t) })
}

func atlasMatchesTheContactSheet(t *testing.T) {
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

func TestTintsAndFlashes(t *testing.T) { display.InFrame(t, func() { tintsAndFlashes(t) }) }

func tintsAndFlashes(t *testing.T) {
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
	display.Screenshot(t, "figures-tints", readBack(backed))
}

func BenchmarkFirstDraw(b *testing.B) {
	d := figures["tortoise"]()
	for b.Loop() {
		rasterise(d, d.scale(texelsPerTile(playingSize)), DefaultPalette()[0])
	}
}

func BenchmarkPortrait(b *testing.B) {
	for b.Loop() {
		Portrait("tortoise", 84, 84, DefaultPalette()[0])
	}
}
