package figure

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"
)

const playingSize = 30

// snapshot draws a figure alone, on a clear canvas of a fixed size.
func snapshot(art string, team Team, s stance) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 4*playingSize, 4*playingSize))
	newPuppet(art, playingSize, team).draw(img, 2*playingSize, 3*playingSize, s)
	return img
}

// difference returns the share of the pixels covered in a or b for which differs holds.
func difference(a, b *image.RGBA, differs func(p, q color.RGBA) bool) float64 {
	var covered, different float64
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if p, q := a.RGBAAt(x, y), b.RGBAAt(x, y); p.A > 127 || q.A > 127 {
				covered++
				if differs(p, q) {
					different++
				}
			}
		}
	}
	return different / covered
}

func inColour(p, q color.RGBA) bool {
	gap := func(a, b uint8) float64 { return math.Abs(float64(a) - float64(b)) }
	return gap(p.R, q.R)+gap(p.G, q.G)+gap(p.B, q.B) > 120
}

func inCover(p, q color.RGBA) bool { return (p.A > 127) != (q.A > 127) }

func TestFiguresShowTheirTeam(t *testing.T) {
	for _, art := range figures.ids() {
		if share := difference(snapshot(art, 0, stance{}), snapshot(art, 1, stance{}), inColour); share < 0.1 {
			t.Errorf("only %.0f%% of %s is in team colour", 100*share, art)
		}
	}
}

func TestSilhouettesDiffer(t *testing.T) {
	ids := figures.ids()
	var seen []*image.RGBA
	for _, art := range ids {
		img := snapshot(art, 0, stance{})
		for i, other := range seen {
			if share := difference(img, other, inCover); share < 0.15 {
				t.Errorf("the silhouettes of %s and %s differ by only %.0f%%", art, ids[i], 100*share)
			}
		}
		seen = append(seen, img)
	}
}

func TestSpritesAreNotClipped(t *testing.T) {
	for _, art := range figures.ids() {
		for i, sprite := range newPuppet(art, playingSize, 0).sprites {
			inside := sprite.Rect.Inset(1)
			for y := sprite.Rect.Min.Y; y < sprite.Rect.Max.Y; y++ {
				for x := sprite.Rect.Min.X; x < sprite.Rect.Max.X; x++ {
					if !image.Pt(x, y).In(inside) && sprite.RGBAAt(x, y).A != 0 {
						t.Fatalf("sprite %d of %s touches its edge", i, art)
					}
				}
			}
		}
	}
}

func TestFiguresStandOnTheirFeet(t *testing.T) {
	for _, art := range figures.ids() {
		d := figures[art]()
		if below := d.bounds.max.y * d.scale(1); d.heightTiles <= 0 || below < -0.05 || below > 0.25 {
			t.Errorf("%s is %v tiles tall and ends %.2f tiles below its feet", art, d.heightTiles, below)
		}
	}
}

func TestPortraitsAreOpaqueAndDistinct(t *testing.T) {
	seen := map[string]string{}
	for _, art := range append(figures.ids(), spells.ids()...) {
		img := Portrait(art, 60, 84, DefaultPalette()[0])
		if !Has(art) || img.Rect != image.Rect(0, 0, 60, 84) || !img.Opaque() {
			t.Errorf("%s does not fill its portrait", art)
		}
		if twin, ok := seen[string(img.Pix)]; ok {
			t.Errorf("%s and %s share a portrait", art, twin)
		}
		seen[string(img.Pix)] = art
	}
}

func TestUnknownArtFallsBack(t *testing.T) {
	for _, art := range []string{"", "dragon", "../icon"} {
		if Has(art) || !bytes.Equal(Portrait(art, 32, 32, DefaultPalette()[0]).Pix, Portrait(fallbackFigure, 32, 32, DefaultPalette()[0]).Pix) {
			t.Errorf("%q does not fall back", art)
		}
	}
	if a := NewAtlas(playingSize, DefaultPalette()); a.Height("boulder") != a.Height(fallbackFigure) {
		t.Error("a spell has a height of its own")
	}
}

func TestEmptyPictures(t *testing.T) {
	if !Portrait("fox", 0, -5, DefaultPalette()[0]).Rect.Empty() || !Icon(-1).Rect.Empty() {
		t.Error("a picture with no size has pixels")
	}
}

func TestIconHasRoundCorners(t *testing.T) {
	if icon := Icon(32); icon.RGBAAt(0, 0).A != 0 || icon.RGBAAt(16, 16).A != 0xff {
		t.Error("want a clear corner and a solid middle")
	}
}
