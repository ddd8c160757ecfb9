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

func (b *battle) frame() {
	if b.refresh(b.match) {
		b.seat, b.hand, b.herald, b.summary = b.pic.Seat, newHand(), herald{}, nil
	}
	for _, text := range b.pic.Notices(b.notices) {
		b.toast(text, true)
	}
	b.notices = b.pic.Noticed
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
	if b.shortcut(left.Bottom(32, 4), either(b.pic.Paused, "Resume", "Pause"), b.keyName(pause)) || b.does(pause) {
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
