package scene

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/net/link"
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

func (a *App) host() {
	start := func(port int) (*match.Peer, error) {
		return match.Host(fmt.Sprint(":", port), match.Doors{Advertise: true}, a.lastTerms(), a.player(), a.Options())
	}
	p, err := start(link.DefaultPort)
	if err == nil {
		a.OpenPeer(p, nil)
		return
	}
	a.confirm("The usual port is taken", match.Sentence(err), "Use another port", func() { a.OpenPeer(start(0)) })
}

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
	if n := len(o.pic.Notices); n > o.notices {
		o.notice, o.notices = o.pic.Notices[n-1], n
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

func (o *online) drawHosting() {
	r, foot := o.page("Waiting for a friend", 940, 580, o.pop)
	reach := o.pic.Reach
	o.drawNotice(foot.Shift(0, -4).Centred(foot.W, 56))
	where := "Send this invite. It holds every address you can be reached at, such as " + o.Private(reach.Address) + "."
	if addr, err := netip.ParseAddrPort(reach.Address); err == nil && addr.Addr().IsLoopback() {
		where = "The game is on no network, so this invite works only on this machine, at " + o.Private(reach.Address) + "."
	}
	o.Text(r.Top(24, 6), where, ui.Body)
	o.code(r.Top(84, 10), reach.Invite, "invite")

	doors, watchable := reach.Doors, !reach.Doors.NoSpectators
	row := r.Top(30, 14)
	changed := o.Toggle(row.Column(0, 3, 0), "Invited players only", &doors.Private)
	changed = o.Toggle(row.Column(1, 3, 0), "Allow spectators", &watchable) || changed
	doors.NoSpectators = !watchable
	if reach.Advertised {
		o.Text(row.Column(2, 3, 0), "Listed on your local network", ui.Small.In(ui.Sprout).Right())
	}

	o.Text(r.Top(26, 6), "Is your friend on another network?", ui.Strong)
	for _, way := range []struct {
		allowed      *bool
		attempt      match.Attempt
		label, about string
	}{
		{&doors.OpenPort, reach.Port, "Open the port", "Asks your router, by UPnP or NAT-PMP, to let this game's port through until you stop hosting."},
		{&doors.Punch, reach.Punch, "Allow punching", "Asks the STUN and TURN servers of your settings for a way through both routers."},
	} {
		row := r.Top(58, 4)
		switch button := row.Left(190, 14).Centred(190, 44); {
		case *way.allowed || reach.Local:
			o.Disabled(button, way.label)
		case o.Button(button, way.label):
			*way.allowed, changed = true, true
		}
		text, style := cmp.Or(o.Private(way.attempt.Text), way.about), ui.Small
		if way.attempt.Text != "" && !way.attempt.Busy {
			style.Colour = map[bool]ui.Colour{true: ui.Sprout, false: ui.Blush}[way.attempt.Done]
		}
		o.Paragraph(row.Centred(row.W, float64(len(o.Wrap(text, row.W, style)))*style.LineHeight()), text, style)
	}
	if changed {
		o.peer.SetDoors(doors)
	}
	if reach.Punch.Done {
		o.takeReply(r.Top(44, 0))
	}
}

func (o *online) takeReply(r ui.Rect) {
	connect, paste := r.Right(130, 8), r.Right(100, 8)
	_, entered := o.Edit(r, ui.Field{Hint: "Your friend's reply code", Limit: 4200, Private: true}, &o.reply)
	if o.Button(paste, "Paste") {
		o.reply, entered = o.Paste(), true
	}
	if (o.Button(connect, "Connect") || entered) && o.reply != "" {
		o.peer.TakeReply(o.reply)
		o.reply, o.notice = "", ""
	}
}
