package scene

import (
	"cmp"
	"fmt"
	"net/netip"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/net/link"
)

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
			style.Colour = either(way.attempt.Done, ui.Sprout, ui.Blush)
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
