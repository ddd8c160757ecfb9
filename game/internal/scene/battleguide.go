package scene

import (
	"math"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/internal/view"
)

// guideFrame shows what the guide has to say.
func (b *battle) guideFrame(area, bar ui.Rect) {
	advice := b.guide.Advise(&b.arena.Pic, b.hand)
	// Over the woods and between the towers, where it hides no fight.
	r := ui.Rect{X: area.Middle().X - 280, Y: area.Y + 2, W: 560, H: 80}
	b.Box(r, 10, ui.Bark)
	r = r.Centred(r.W-28, r.H-12)
	b.Text(r.Top(24, 0), advice.Title, ui.Heading.Sized(18))
	b.Paragraph(r, advice.Text, ui.Body.Sized(16))
	if b.Shortcut(ui.Rect{X: b.Canvas.W - 164, Y: b.Canvas.H - 46, W: 150, H: 32}, "Skip tutorial", "") {
		b.leave()
	}
	if advice.Pointing {
		b.pointOut(advice, bar)
	}
}

// pointOut marks the place to play at. An arrow bobs over the card until that is chosen, and then over the place.
func (b *battle) pointOut(advice model.Advice, bar ui.Rect) {
	spot := b.PointOf(&b.arena, advice.Spot)
	target := spot.Around(44, 44)
	b.Icon(target, "target")
	b.Mark("marked spot", target)

	arrow := ui.Point{X: spot.X, Y: spot.Y - 44}
	if place := b.hand.Place(advice.Slot); place != b.hand.Chosen {
		card := view.CardRect(bar, place)
		arrow = ui.Point{X: card.Middle().X, Y: card.Y - 26}
	}
	if !b.ReducedMotion() {
		arrow.Y += 5 * math.Sin(float64(b.Now.UnixMilli()%1000)*2*math.Pi/1000)
	}
	b.Text(arrow.Around(60, 40), "▼", ui.Heading.Centre().Sized(34).Outlined())
}
