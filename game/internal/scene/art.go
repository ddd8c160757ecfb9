package scene

import (
	"fmt"
	"image"

	"bridgehead/game/internal/ui"
	"bridgehead/render"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

func (a *App) icon(r ui.Rect, name string) { a.tintedIcon(r, name, ui.White) }

func (a *App) tintedIcon(r ui.Rect, name string, tint ui.Colour) {
	a.Picture(r, "icon "+name, tint, func(w, _ int) *image.RGBA { return render.Icon(name, w) })
}

// face is how one card is drawn.
type face struct {
	pack   *pack.Pack
	card   sim.Card
	side   int       // whose colours it wears
	frame  ui.Colour // zero for the usual one
	dimmed bool
}

// card draws a card with as much as its size has room for. An unopened one is face down.
func (a *App) card(r ui.Rect, f face) {
	if f.frame == (ui.Colour{}) {
		f.frame = ui.Mix(ui.Timber, ui.Cream, 0.45)
	}
	if f.card.Kind == 0 {
		a.Box(r, 6, ui.Well)
		a.Text(r, "?", ui.Strong.Centre().Sized(min(r.H/2, 26)).In(ui.Timber))
		return
	}
	k, art, team, tint := &f.pack.Content.Kinds[f.card.Kind], f.pack.Art[f.card.Kind], a.palette()[f.side], ui.White
	if f.dimmed {
		tint, f.frame = ui.RGB(0x707078), ui.Mix(f.frame, ui.Ink, 0.55)
	}
	small := r.W < 48
	inner := r.Inset(either[float64](small, 3, 5))
	a.Box(r, r.W/11, f.frame)
	a.Picture(inner, fmt.Sprint("card ", art, k.Class, team), tint, func(w, h int) *image.RGBA { return render.Portrait(art, k.Class, w, h, team) })
	if small {
		return
	}
	if f.card.Trait != 0 {
		band := inner.Bottom(15, 0)
		a.Fill(band, 0, ui.Fade(ui.Ink, 0.8))
		a.Text(band, f.pack.Traits[f.card.Trait].Name, ui.Strong.Centre().Sized(11).In(ui.Sprout))
	}
	size := min(32, r.W*0.42)
	badge := ui.Rect{X: r.X - 4, Y: r.Y - 4, W: size, H: size}
	a.Box(badge, size/2, ui.Gold)
	a.Text(badge, fmt.Sprint(k.Cost), ui.Strong.Centre().Sized(size*0.64).In(ui.Ink))
}

// deckStrip draws a deck's cards in a row, and names the one under the mouse.
func (a *App) deckStrip(r ui.Rect, p *pack.Pack, deck sim.Deck) {
	for slot, card := range deck {
		a.card(r.Column(slot, sim.DeckSize, 8), face{pack: p, card: card})
	}
	for slot, card := range deck {
		if cell := r.Column(slot, sim.DeckSize, 8); cell.Contains(a.In.Mouse) && card.Kind != 0 {
			a.tip(ui.Point{X: cell.Middle().X, Y: cell.Y - 20}, p.CardName(card))
		}
	}
}

// tip draws a short label on a dark pill, kept on the screen.
func (a *App) tip(at ui.Point, text string) {
	style := ui.Strong.Centre().Sized(15)
	r := at.Around(a.Width(text, style)+22, 28)
	r.X = max(4, min(r.X, a.Canvas.W-r.W-4))
	a.Fill(r, 14, ui.Fade(ui.Ink, 0.9))
	a.Text(r, text, style)
}

func averageCost(p *pack.Pack, deck sim.Deck) float64 {
	var sum, cards int32
	for _, card := range deck {
		sum, cards = sum+p.Content.Kinds[card.Kind].Cost, cards+int32(min(card.Kind, 1))
	}
	return float64(sum) / float64(max(cards, 1))
}
