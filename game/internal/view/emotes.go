package view

import (
	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/net/lockstep"
)

// Emotes is the icon and the words of each gesture.
var Emotes = [lockstep.Emotes]struct{ Icon, Words string }{
	{"emote-hello", "Hello!"}, {"emote-laugh", "Ha!"}, {"emote-wow", "Wow!"},
	{"emote-cry", "Oh no."}, {"emote-angry", "Grr!"}, {"emote-gg", "Good game."},
}

// EmoteBubble draws a side's gesture, while it lasts.
func (p *Painter) EmoteBubble(at ui.Point, emotes *model.Emotes, side int) {
	index, showing := emotes.Showing(p.Now, side)
	if !showing {
		return
	}
	r := at.Around(170, 58)
	p.Box(r, 18, ui.Cream)
	r = r.Inset(6)
	p.Icon(r.Left(46, 6), Emotes[index].Icon)
	p.Text(r, Emotes[index].Words, ui.Strong.In(ui.Ink).Sized(17))
}
