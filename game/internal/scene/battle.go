package scene

import (
	"fmt"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// The heights of the bars above and below the arena.
const (
	topBar    = 44
	bottomBar = 134
)

// battle is the screen of a match that is being played or watched live.
type battle struct {
	*App
	arena
	match *match.Session
	local *match.Local // nil unless the match is on this machine alone
	peer  *match.Peer  // nil unless it is against another player
	seat  sim.Seat     // whose side is on the left

	hand     hand
	herald   herald
	emotes   emotes
	summary  *summary
	notices  int
	sandbox  bool
	tutorial *tutorial
	rematch  func()
	leave    func()
	toLobby  func()
}

func newBattle(a *App, s *match.Session) *battle {
	a.dropBackdrop()
	return &battle{App: a, match: s, leave: a.pop}
}

func newLocalBattle(a *App, local *match.Local) *battle {
	b := newBattle(a, local.Session)
	b.local = local
	return b
}

func (b *battle) session() *match.Session { return b.match }

func (b *battle) atStake() bool {
	return b.pic.Result == nil && !b.pic.Watching && !b.sandbox && b.tutorial == nil
}

func (b *battle) close() {
	b.arena.close()
	b.retire(b.match)
}

// showNotices passes on what a session has to say, from the given one on, and returns the next.
func (a *App) showNotices(notices []string, next int) int {
	for _, text := range notices[min(next, len(notices)):] {
		a.toast(text, true)
	}
	return len(notices)
}

func (b *battle) frame() {
	if b.refresh(b.match) {
		b.seat, b.hand, b.herald, b.summary = b.pic.Seat, newHand(), herald{}, nil
	}
	b.notices = b.showNotices(b.pic.Notices, b.notices)
	over := b.pic.Result != nil && b.herald.endShown(b.Now)
	b.Under(over, b.drawMatch)
	if over {
		b.drawSummary()
	}
}

func (b *battle) drawMatch() {
	area := b.Canvas
	top, bottom := area.Top(topBar, 0), area.Bottom(bottomBar, 0)
	b.draw(b.App, area, b.seat)
	b.sound.Notice(b.pic.Events, b.rules.Content, b.seat, b.pic.Watching)
	b.drawTopBar(top, &b.arena, b.seat, b.peer != nil)
	b.board(bottom, true)
	if b.pic.Watching {
		b.drawBothHands(bottom.Centred(900, 84), &b.arena, b.seat)
	} else {
		b.playHand(area, bottom)
	}
	b.drawControls(bottom.Inset(14))
	if b.peer != nil {
		b.emotes.frame(b, area, bottom.Inset(14))
	}
	if b.tutorial != nil {
		b.tutorial.frame(b, area)
	}
	b.herald.frame(b.App, area, &b.arena, b.seat)
	b.drawWaiting(area)
	if b.In.Back() {
		b.openMenu()
	}
}

// board paints a bar, with an edge toward the arena.
func (a *App) board(r ui.Rect, edgeOnTop bool) {
	cut := r.Bottom
	if edgeOnTop {
		cut = r.Top
	}
	a.Fill(cut(2, 0), 0, ui.Ink)
	a.Fill(cut(3, 0), 0, ui.Timber)
	a.Fill(r, 0, ui.Bark)
}

// shortcut is a button that takes no focus, since in a match the keys are for playing.
func (a *App) shortcut(r ui.Rect, label, key string) (used bool) {
	c := ui.Timber
	if r.Contains(a.In.Mouse) {
		c, used = ui.Mix(c, ui.Cream, 0.14), a.In.Pressed
	}
	a.Box(r, 8, c)
	r = r.Centred(r.W-18, r.H)
	a.Text(r.Right(a.Width(key, ui.Small.Sized(13))+2, 4), key, ui.Small.Sized(13).Right())
	a.Text(r, label, ui.Strong.Sized(15))
	if used {
		a.OnPress()
	}
	return used
}

func (b *battle) drawControls(r ui.Rect) {
	left := r.Left(128, 0)
	if !b.pic.Watching && b.shortcut(left.Bottom(32, 4), "Menu", "Esc") {
		b.openMenu()
	}
	if b.pic.Watching && b.does(switchSide) {
		b.seat = b.seat.Other()
	}
	if b.local == nil || b.tutorial != nil {
		return
	}
	if b.shortcut(left.Bottom(32, 4), map[bool]string{true: "Resume", false: "Pause"}[b.pic.Paused], b.keyName(pause)) || b.does(pause) {
		b.local.Pause(!b.pic.Paused)
	}
	if right := r.Right(150, 0); b.sandbox {
		if b.shortcut(right.Bottom(32, 4), "Switch side", b.keyName(switchSide)) || b.does(switchSide) {
			b.seat, b.hand = b.seat.Other(), newHand()
		}
		if b.shortcut(right.Bottom(32, 4), "One tick", b.keyName(step)) || b.does(step) {
			b.local.Step()
		}
	}
}

// drawWaiting says why the match is standing still.
func (b *battle) drawWaiting(area ui.Rect) {
	switch at := (ui.Point{X: area.Middle().X, Y: area.Y + 34}); {
	case b.pic.Result != nil:
	case b.pic.Stalled > lockstep.QuietAfter:
		r := b.Panel(area.Centred(520, 128))
		b.icon(r.Left(64, 18).Centred(64, 64), "broken-link")
		b.Text(r.Top(30, 2), "Waiting for "+b.setup.Labels()[b.seat.Other()], ui.Heading.Sized(22))
		b.Paragraph(r, fmt.Sprintf("The match goes on as soon as they are back, or ends unfinished in %d s.", (b.pic.Patience+time.Second-1)/time.Second), ui.Body)
	case b.pic.Paused && b.tutorial == nil && b.dialog == nil:
		b.tip(at, "Paused. Press "+b.keyName(pause)+" to go on.")
	case b.pic.Watching:
		b.tip(at, "Watching live. "+b.keyName(switchSide)+" switches side, Esc leaves.")
	}
}

func (b *battle) openMenu() {
	resume := b.local != nil && !b.pic.Paused
	if resume {
		b.local.Pause(true)
	}
	var menu func()
	menu = func() {
		r := b.Dialog(map[bool]string{true: "Paused", false: "The match goes on"}[b.local != nil], 380, 264)
		if b.Primary(r.Top(48, 10), "Back to the match") || b.In.Back() || b.pic.Result != nil {
			if b.ask(nil); resume {
				b.local.Pause(false)
			}
		}
		if b.Button(r.Top(48, 10), "Settings") {
			b.push(&settings{App: b.App, then: func() { b.ask(menu) }})
		}
		switch last := r.Top(48, 0); {
		case !b.atStake():
			if b.Button(last, "Leave") {
				b.later = b.leave
			}
		case b.pic.Stalled > lockstep.RedialAfter:
			if b.Key("give up", last, "Stop waiting", ui.Berry) {
				b.ask(nil)
				b.match.Quit()
			}
		case !b.Key("resign", last, "Resign", ui.Berry):
		case b.peer != nil:
			b.confirm("Resign the match?", b.setup.Labels()[b.seat.Other()]+" will win it.", "Resign", b.match.Resign)
		default:
			b.ask(nil)
			b.match.Resign()
		}
	}
	b.ask(menu)
}
