package scene

import (
	"fmt"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/net/lockstep"
	"bridgehead/render/sound"

	"github.com/hajimehoshi/ebiten/v2"
)

var emoteLooks = [lockstep.Emotes][2]string{
	{"emote-hello", "Hello!"}, {"emote-laugh", "Ha!"}, {"emote-wow", "Wow!"},
	{"emote-cry", "Oh no."}, {"emote-angry", "Grr!"}, {"emote-gg", "Good game."},
}

const emoteTime = 2500 * time.Millisecond

// emotes is the gestures on view, and the tray to pick one from.
type emotes struct {
	open  bool
	index [2]int // the viewer's, then the opponent's
	since [2]time.Time
}

func (e *emotes) take(a *App, made []match.Emote) {
	for _, m := range made {
		if side := either(m.Mine, 0, 1); m.Mine || !a.settings.MuteEmotes {
			e.index[side], e.since[side] = m.Index, a.Now
			a.sound.Play(sound.Pick)
		}
	}
}

// bubble draws a side's gesture, while it lasts.
func (e *emotes) bubble(a *App, side int, at ui.Point) {
	if a.Now.Sub(e.since[side]) < emoteTime {
		look, r := emoteLooks[e.index[side]], at.Around(170, 58)
		a.Box(r, 18, ui.Cream)
		r = r.Inset(6)
		a.icon(r.Left(46, 6), look[0])
		a.Text(r, look[1], ui.Strong.In(ui.Ink).Sized(17))
	}
}

func (e *emotes) send(a *App, p *match.Peer, index int) {
	if a.Now.Sub(e.since[0]) > 1200*time.Millisecond { // any sooner and the peer would drop it
		p.Emote(index)
	}
}

func (a *App) muteToggle(r ui.Rect) {
	if muted := a.settings.MuteEmotes; a.Toggle(r, "Mute the opponent's emotes", &muted) {
		a.change(func(s *profile.Settings) { s.MuteEmotes = muted })
	}
}

func (e *emotes) frame(b *battle, area, bar ui.Rect) {
	e.take(b.App, b.pic.Emotes)
	e.bubble(b.App, 0, ui.Point{X: area.X + 100, Y: area.Y + 40})
	e.bubble(b.App, 1, ui.Point{X: area.X + area.W - 100, Y: area.Y + 40})
	corner := bar.Right(128, 0)
	if b.shortcut(corner.Bottom(32, 0), "Emote", b.keyName(emote)) || b.does(emote) || e.open && b.In.Back() {
		e.open = !e.open
	}
	if !e.open {
		return
	}
	tray := b.Panel(ui.Rect{X: area.W - 410, Y: area.Y + area.H - 150, W: 400, H: 146})
	b.muteToggle(tray.Bottom(28, 6))
	for i, look := range emoteLooks {
		cell := tray.Column(i, len(emoteLooks), 6)
		b.icon(cell.Top(cell.W, 0).Inset(2), look[0])
		b.Text(cell.Shift(0, 2), fmt.Sprint(i+1), ui.Small.Centre().Sized(13))
		if b.In.Pressed && tray.Column(i, len(emoteLooks), 6).Contains(b.In.Mouse) || b.In.Take(ebiten.KeyDigit1+ebiten.Key(i)) {
			e.open = false
			e.send(b.App, b.peer, i)
		}
	}
}
