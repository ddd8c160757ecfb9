package view

import (
	"math"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
)

// Look is how a mood is drawn.
type Look struct {
	Icon   string
	Colour ui.Colour
}

// Looks holds the look of each mood.
var Looks = [...]Look{
	model.Neutral:    {"shield", ui.Cream},
	model.Good:       {"trophy", ui.Gold},
	model.Bad:        {"emote-cry", ui.Blush},
	model.Void:       {"warning", ui.RGB(0xd6b0ff)},
	model.Unfinished: {"broken-link", ui.Dim},
}

// Banner draws the latest banner over the arena, until it has faded.
func (p *Painter) Banner(area ui.Rect, b *model.Banners) {
	age := p.Now.Sub(b.Since)
	if age > model.BannerTime {
		return
	}
	opacity := min(1, 4*(1-age.Seconds()/model.BannerTime.Seconds()))
	at := ui.Point{X: area.Middle().X, Y: area.Y + area.H*0.3}
	if !p.ReducedMotion() {
		at.Y -= 30 * math.Exp(-14*age.Seconds())
	}
	colour := ui.Fade(Looks[b.Latest.Mood].Colour, opacity)
	p.Text(at.Around(area.W, 90), b.Latest.Text, ui.Heading.Centre().Sized(66).In(colour).Outlined())
}

// Toasts draws the toasts one under another, from a height.
func (p *Painter) Toasts(y float64, toasts *model.Toasts) {
	for _, t := range toasts.Visible(p.Now) {
		w := min(p.Width(t.Text, ui.Body)+8, 760)
		h := p.Height(t.Text, w, ui.Body) + 20
		box := ui.Rect{X: (p.Canvas.W - w - 64) / 2, Y: y, W: w + 64, H: h}
		r := box.Inset(10)
		if t.Warning {
			p.Box(box, 10, ui.Berry)
			p.Icon(r.Left(24, 8).Centred(24, 24), "warning")
		} else {
			p.Box(box, 10, ui.Leaf)
		}
		p.Paragraph(r, t.Text, ui.Body.Centre())
		y += h + 6
	}
}
