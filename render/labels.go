package render

import (
	"math"

	"bridgehead/render/internal/sprite"
)

// drawLabels adds what must never be covered: states, then health.
func (f *Field) drawLabels() {
	for i := range f.order {
		a := f.inOrder(i)
		b := a.body
		hurt := b.Health < b.MaxHealth
		if !hurt && b.Stun|b.Slow|b.Haste == 0 && b.Shield == 0 && !b.Charging(a.kind) {
			continue
		}
		top := a.lift + f.heightOf(b.Kind)
		f.drawStates(a, top)
		if hurt && !b.ID.IsTower() {
			f.drawBar(a, top)
		}
	}
	for i := range f.actors {
		if a := &f.actors[i]; a.body.ID.IsTower() {
			f.drawTowerHealth(a)
		}
	}
}

func (f *Field) drawStates(a *actor, top float64) {
	b, size := a.body, min(0.45+a.radius, 1)
	if b.Stun > 0 {
		for i := range 3 {
			at := a.at.around(f.idleClock()*1.5+float64(i)/3, 0.4*size)
			f.put("effects/star", at, top-0.15, 0.8*size, white)
		}
	}
	if b.Slow > 0 {
		f.put("effects/flake", spot{a.at.x + 0.5*size, a.at.y}, top-0.25, 0.75*size, white)
	}
	if b.Shield > 0 {
		f.put("effects/shield", spot{a.at.x - 0.45*size, a.at.y}, top-0.3, 0.85*size, white)
	}
	if b.Haste > 0 || b.Charging(a.kind) {
		behind, colour, t := -1.0, cream, cycle(f.idleClock()*3+0.5)
		if a.pose.FaceLeft {
			behind = 1
		}
		if b.Haste > 0 {
			colour = gold
		}
		s := f.stamp("effects/streaks", spot{a.at.x + behind*(a.radius+0.3+0.25*t), a.at.y}, (a.lift+top)/2-0.1, size, colour.Fade(0.4+arch(t)))
		s.ScaleX *= -behind
		f.batch.Draw(s)
	}
}

func barWidth(a *actor) float64 { return max(0.55, 1.8*a.radius) }

// drawBar keeps to whole pixels, since a bar is only a few of them high.
func (f *Field) drawBar(a *actor, top float64) {
	x, y := f.camera.project(a.at, top+0.1)
	w, h := math.Round(barWidth(a)*f.camera.tile), max(3, math.Round(f.camera.tile*0.12))
	edge := max(1, math.Round(f.camera.tile*0.035))
	x, y = math.Round(x-w/2), max(math.Round(y), float64(f.view.Bounds.Min.Y)+edge)
	f.batch.Box(x-edge, y-edge, w+2*edge, h+2*edge, ink)
	f.drawHealth(a, x, y, w, h)
}

func (f *Field) drawHealth(a *actor, x, y, w, h float64) {
	colour := f.teamColour(a.team).Towards(white, 0.7*a.pose.Flash)
	w = math.Ceil(w * float64(a.body.Health) / float64(a.body.MaxHealth))
	f.batch.Box(x, y, w, h, colour)
	f.batch.Box(x, y, w, math.Round(h*0.3), colour.Towards(white, 0.35))
}

// drawTowerHealth shows a tower's health as a number standing on a bar.
func (f *Field) drawTowerHealth(a *actor) {
	tile := f.camera.tile
	x, y := f.camera.project(a.at, f.heightOf(a.body.Kind)+0.12)
	if f.view.Focus.Empty() {
		y = max(y, float64(f.view.Bounds.Min.Y)+0.6*tile)
	}
	x, y = math.Round(x), math.Round(y)
	f.batch.Draw(sprite.Stamp{Name: "effects/plate", X: x, Y: y, ScaleX: 1, ScaleY: 1, Colour: white})
	w, h := math.Round(0.85*tile), math.Round(0.1*tile)
	f.drawHealth(a, x-w, y-h, 2*w, 2*h)
	f.batch.Number(a.body.Health.Ceil(), x, y-math.Round(0.33*tile), white)
}
