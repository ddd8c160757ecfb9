package scene

import (
	"cmp"
	"errors"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
)

// online is the screen of a session with other machines. What it shows follows
// the session: the wait for a connection, the lobby, the match, or the reason
// that there is none.
type online struct {
	*App
	match  *match.Session
	peer   *match.Peer // nil for a spectator
	pic    match.Picture
	battle *battle
	round  int // of the last match shown

	decks   deckPicker
	emotes  emotes
	reply   string
	notice  string // the last one, kept in view
	notices int
}

// OpenPeer shows a session with another player, or why there is none.
func (a *App) OpenPeer(p *match.Peer, err error) {
	if err != nil {
		a.fail("That did not work", err)
		return
	}
	a.push(&online{App: a, match: p.Session, peer: p})
}

// OpenSpectator shows a session that follows a host.
func (a *App) OpenSpectator(s *match.Session) { a.push(&online{App: a, match: s}) }

func (o *online) session() *match.Session {
	if o.battle == nil {
		return nil
	}
	return o.match
}

func (o *online) atStake() bool { return o.battle != nil && o.battle.atStake() }

func (o *online) close() {
	o.endBattle()
	o.retire(o.match)
}

func (o *online) endBattle() {
	if o.battle != nil {
		o.battle.arena.close()
		o.battle, o.notices = nil, o.battle.notices
	}
}

func (o *online) frame() {
	if s := o.match.Status(); s.Round != o.round && o.battle == nil {
		b := newBattle(o.App, o.match)
		if b.peer, b.notices, o.battle = o.peer, o.notices, b; o.peer != nil {
			b.rematch = func() { o.peer.Ready(b.pic.Lobby.Terms, b.pic.Decks[b.pic.Seat]) }
			b.toLobby = o.endBattle
		}
		o.ask(nil)
	}
	if b := o.battle; b != nil {
		b.frame()
		o.round = b.pic.Round
		return
	}
	o.match.Picture(&o.pic)
	for _, text := range o.pic.Notices(o.notices) {
		o.notice, o.notices = text, o.pic.Noticed
	}
	switch phase := o.pic.Phase; {
	case phase == match.Closed:
		r, _ := o.page("Not connected", 700, 290, o.pop)
		o.icon(r.Left(64, 18).Centred(64, 64), "broken-link")
		o.Paragraph(r, o.Private(match.Sentence(cmp.Or(o.pic.Err, errors.New("the connection is closed")))), ui.Body)
	case phase == match.InLobby:
		o.notice = ""
		o.drawLobby()
	case o.pic.Lobby.Host:
		o.drawHosting()
	default:
		o.drawCalling()
	}
}

// code draws a long code with a button to copy it.
func (o *online) code(r ui.Rect, code, what string) {
	button := r.Right(170, 10)
	o.Box(r, 8, ui.Well)
	o.Paragraph(r.Inset(8), o.Private(code), ui.Small.Sized(12).In(ui.Cream))
	if o.Primary(button.Centred(button.W, 50), "Copy "+what) {
		o.copy(code, what)
	}
}

func (o *online) drawNotice(r ui.Rect) {
	if o.notice != "" {
		o.icon(r.Left(24, 8).Centred(24, 24), "warning")
		o.Paragraph(r, o.Private(o.notice), ui.Small.Sized(14).In(ui.Blush))
	}
}

func (o *online) drawCalling() {
	r, foot := o.page("Joining", 780, 380, o.pop)
	punch := o.pic.Reach.Punch
	o.drawNotice(r.Bottom(58, 4))
	switch {
	case o.pic.Phase == match.Waiting:
		o.Paragraph(r, "You are in. The match will show as soon as "+o.pic.Lobby.PeerName+" starts it.", ui.Body)
	case punch.Text == "":
		o.icon(r.Top(96, 8).Centred(84, 84), "emote-hello")
		o.Paragraph(r, "Calling the host. If nobody answers in a few seconds, you will be told what to try.", ui.Body.Centre())
	case o.pic.Reach.Reply != "":
		o.Paragraph(r.Top(46, 0), punch.Text, ui.Body)
		o.code(r.Top(84, 0), o.pic.Reach.Reply, "reply")
	case punch.Busy:
		o.Paragraph(r, punch.Text, ui.Body)
	default:
		o.Paragraph(r, punch.Text+" That asks the STUN and TURN servers of your settings for your outside address, "+
			"and gives you a code to send back to the host.", ui.Body)
		if o.Primary(foot.Right(240, 0), "Punch through") {
			o.peer.Punch()
		}
	}
}
