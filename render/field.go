package render

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/render/internal/figure"
	"bridgehead/sim"
)

// Stage is what stays the same for a whole match.
type Stage struct {
	Rules *sim.Rules
	Art   []string // by KindID
	Look  string   // "meadow", "marsh" or "autumn"
}

// View says where and for whom a Field draws.
type View struct {
	Bounds        image.Rectangle
	Seat          sim.Seat
	Palette       Palette
	ReducedMotion bool
	Focus         image.Rectangle
}

// Aim is a card that the viewer is about to play.
type Aim struct {
	Card       sim.Card
	Input      sim.Input
	ShowCursor bool
	Legal      bool
}

// A Field draws one match.
type Field struct {
	stage   Stage
	view    View
	camera  camera
	figures *figure.Atlas
}

// NewField returns a Field that draws nothing until it has a View.
func NewField(s Stage) *Field { return &Field{stage: s, camera: camera{tile: 1}} }

// SetView is cheap when nothing changed.
func (f *Field) SetView(v View) {
	if v != f.view {
		f.Dispose()
		f.view, f.camera = v, newCamera(v.Bounds, v.Focus)
		f.figures = figure.NewAtlas(f.camera.tile, v.Palette)
	}
}

// Dispose frees the textures.
func (f *Field) Dispose() {
	if f.figures != nil {
		f.figures.Dispose()
	}
}

// Notice starts the one-shot effects of a tick's events.
func (f *Field) Notice(events []sim.Event) {}

// Advance ages effects and water.
func (f *Field) Advance(seconds float64) {}

// Clear drops one-shot effects.
func (f *Field) Clear() {}

// Draw fills the view's bounds with the match between two ticks.
func (f *Field) Draw(dst *ebiten.Image, prev, now *sim.State, blend float64) {
	dst.SubImage(f.view.Bounds).(*ebiten.Image).Fill(color.RGBA{0x7f, 0xa8, 0x55, 0xff})
	for seat := range sim.Seat(2) {
		for _, pool := range [][]sim.Body{now.Sides[seat].UsedBuildings(), now.Sides[seat].UsedUnits()} {
			for _, b := range pool {
				if b.ID != 0 {
					x, y := f.camera.project(f.locate(seat, b.Pos), 0)
					f.figures.Draw(dst, f.stage.Art[b.Kind], figure.Team(seat^f.view.Seat), x, y, figure.Pose{FaceLeft: seat != f.view.Seat})
				}
			}
		}
	}
}

// DrawAim previews a play.
func (f *Field) DrawAim(dst *ebiten.Image, st *sim.State, a Aim) {}

// DrawGhost shows a play that was sent and has not landed.
func (f *Field) DrawGhost(dst *ebiten.Image, card sim.Card, in sim.Input) {}

// Icon paints a HUD icon.
func Icon(name string, size int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, size, size)) }
