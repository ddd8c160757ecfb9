package scene

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/internal/keymap"
	"bridgehead/game/internal/ui"
	"bridgehead/game/internal/view"
)

// emotesFrame draws both players' gestures, and the tray to pick one from.
func (b *battle) emotesFrame(area, bar ui.Rect) {
	b.emotes.Receive(b.Now, b.arena.Pic.Emotes, b.prefs.Settings.MuteEmotes, b.sound)
	b.EmoteBubble(ui.Point{X: area.X + 100, Y: area.Y + 40}, &b.emotes, 0)
	b.EmoteBubble(ui.Point{X: area.X + area.W - 100, Y: area.Y + 40}, &b.emotes, 1)
	corner := bar.Right(128, 0)
	if b.button(corner.Bottom(32, 0), "Emote", keymap.Emote) || b.emoteTray && b.In.Back() {
		b.emoteTray = !b.emoteTray
	}
	if !b.emoteTray {
		return
	}
	tray := b.Panel(ui.Rect{X: area.W - 410, Y: area.Y + area.H - 150, W: 400, H: 146})
	muteToggle(b.UI, b.prefs, tray.Bottom(28, 6))
	for i, emote := range view.Emotes {
		cell := tray.Column(i, len(view.Emotes), 6)
		picked := b.In.Pressed && cell.Contains(b.In.Mouse) || b.In.Take(ebiten.KeyDigit1+ebiten.Key(i))
		b.Icon(cell.Top(cell.W, 0).Inset(2), emote.Icon)
		b.Text(cell.Shift(0, 2), fmt.Sprint(i+1), ui.Small.Centre().Sized(13))
		if picked {
			b.emoteTray = false
		}
		if picked && b.emotes.MaySend(b.Now) {
			b.peer.Emote(i)
		}
	}
}
