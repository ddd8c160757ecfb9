package scene

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/internal/ui"
	"bridgehead/game/profile"
	"bridgehead/net/proof"
	"bridgehead/render"
)

// change alters a setting now, and in the file soon.
func (a *App) change(edit func(*profile.Settings)) {
	edit(&a.settings)
	a.apply()
	a.saves <- edit
}

func (a *App) keepSettings() {
	for edit := range a.saves {
		// A slider makes many changes; those that have piled up share one write.
		edits := []func(*profile.Settings){edit}
		for len(a.saves) > 0 {
			edits = append(edits, <-a.saves)
		}
		if err := a.home.UpdateSettings(func(s *profile.Settings) {
			for _, edit := range edits {
				edit(s)
			}
		}); err != nil {
			a.background(func() func() { return func() { a.complain(err) } })
		}
	}
}

func (a *App) apply() {
	a.sound.SetVolumes(float64(a.settings.EffectsVolume)/100, float64(a.settings.MusicVolume)/100)
	if ebiten.IsFullscreen() != a.settings.FullScreen {
		ebiten.SetFullscreen(a.settings.FullScreen)
	}
}

func (a *App) name() string { return proof.CleanName(cmp.Or(a.choices.Name, a.settings.Name)) }

func (a *App) palette() render.Palette {
	for _, p := range render.Palettes() {
		if p.Name == a.settings.Colours {
			return p.Colours
		}
	}
	return render.DefaultPalette()
}

// team returns the colour of the viewer's side, 0, or of the other, 1.
func (a *App) team(side int) ui.Colour { return ui.Colour(a.palette()[side]) }
