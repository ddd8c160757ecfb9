package match

import (
	"errors"
	"fmt"
	"net/netip"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/reach"
	"bridgehead/sim"
)

// reaching is what a peer holds in order to be reached.
type reaching struct {
	stopAdvert func()
	mapping    *reach.Mapping
	punch      *reach.Punch
	paths      map[*link.Endpoint]*reach.Path
}

func (p *Peer) startAdvert() {
	if p.stopAdvert(); !p.hosting.Advertise || p.status.Reach.Local || p.hosting.Private || p.peer != nil {
		return
	}
	stop, err := reach.Advertise(reach.Advert{
		Name: p.player.Name, Mode: p.terms.Mode.ID, Protocol: lockstep.Protocol, Rules: sim.RulesVersion, Address: p.endpoints[0].Addr(),
	})
	p.reach.stopAdvert, p.status.Reach.Advertised = stop, err == nil
}

func (p *Peer) stopAdvert() {
	if p.reach.stopAdvert != nil {
		p.reach.stopAdvert()
	}
	p.reach.stopAdvert, p.status.Reach.Advertised = nil, false
}

// attempt marks one way of being reached as under way, unless it is so already
// or the host listens on loopback.
func (p *Peer) attempt(a *Attempt, doing string) bool {
	switch {
	case a.Busy:
		return false
	case p.status.Reach.Local:
		a.Text = "Not tried, since the game listens on this machine only."
		return false
	}
	*a = Attempt{Busy: true, Text: doing}
	return true
}

// chore does slow work off the session's goroutine. The work returns what to do
// with its result on that goroutine, and how to undo it if the session has closed.
func (p *Peer) chore(work func() (use, undo func())) {
	p.chores.Go(func() {
		use, undo := work()
		used := make(chan struct{})
		p.post(func() {
			use()
			close(used)
		})
		select {
		case <-used:
		case <-p.stopped:
			select {
			case <-used:
			default:
				undo()
			}
		}
	})
}

func (p *Peer) openPort() {
	view, port := &p.status.Reach.Port, p.endpoints[0].Addr().Port()
	if !p.hosting.OpenPort || p.reach.mapping != nil || !p.attempt(view, "Asking your router…") {
		return
	}
	p.chore(func() (use, undo func()) {
		m, err := reach.OpenPort(p.ctx, port)
		if err != nil {
			return func() {
				p.hosting.OpenPort, p.status.Reach.Doors.OpenPort = false, false
				*view = Attempt{Text: Sentence(fmt.Errorf("%w. Allow punching instead", err))}
			}, func() {}
		}
		return func() {
			p.reach.mapping = m
			*view = Attempt{Done: true, Text: fmt.Sprintf("The router forwards %v here, by %s, until you stop hosting.", m.External, m.Method)}
			p.announce()
		}, m.Close
	})
}

// gather asks the STUN and TURN servers how the host looks from outside, and adds that to the invite.
func (p *Peer) gather() {
	view := &p.status.Reach.Punch
	if !p.hosting.Punch || p.reach.punch != nil || !p.attempt(view, "Asking how this machine looks from outside…") {
		return
	}
	p.chore(func() (use, undo func()) {
		punch, err := reach.NewPunch(p.ctx, p.player.Servers, nil)
		if err != nil {
			return func() {
				p.hosting.Punch, p.status.Reach.Doors.Punch = false, false
				*view = Attempt{Text: Sentence(err)}
			}, func() {}
		}
		return func() {
			p.reach.punch = punch
			p.opts.Log.Info("ready to punch")
			*view = Attempt{Done: true, Text: "Send this invite. If your friend gets a reply code, enter it here."}
			p.announce()
		}, punch.Close
	})
}

// TakeReply gives a host the code that its guest sent back.
func (p *Peer) TakeReply(code string) {
	p.post(func() {
		punch, view := p.reach.punch, &p.status.Reach.Punch
		half, err := link.ParseReply(code)
		if err == nil && punch == nil {
			err = errors.New("the invite is not ready for a reply code; allow punching, and send the invite that you then get")
		} else if err == nil {
			err = punch.Answer(half)
		}
		if err != nil {
			p.notify(Sentence(err))
			return
		}
		p.reach.punch, *view = nil, Attempt{Busy: true, Text: "Looking for a way through…"}
		p.connect(punch, func(_ *link.Endpoint, err error) {
			if *view = (Attempt{Done: true, Text: "A way through was found."}); err != nil {
				p.notify(Sentence(err))
				p.gather() // a punch serves once, so the invite changes
			}
		})
	})
}

// connect turns a punch that has both its halves into an endpoint.
func (p *Peer) connect(punch *reach.Punch, then func(*link.Endpoint, error)) {
	p.chore(func() (use, undo func()) {
		path, err := punch.Connect(p.ctx)
		var e *link.Endpoint
		if err == nil {
			e, err = link.Over(path, p.player.Key)
		}
		if err != nil {
			punch.Close()
			return func() { then(nil, err) }, func() {}
		}
		return func() {
			if p.reach.paths == nil {
				p.reach.paths = map[*link.Endpoint]*reach.Path{}
			}
			p.reach.paths[e] = path
			p.addEndpoint(e)
			then(e, nil)
		}, func() { _ = e.Close() }
	})
}

func (p *Peer) pathOf(conn *link.Conn) string {
	switch path := p.reach.paths[conn.Endpoint()]; {
	case path != nil && path.Relayed():
		return "relayed"
	case path != nil:
		return "punched through the routers"
	case p.reach.mapping != nil && reach.IsPublic(conn.PeerAddr().Addr()) && conn.PeerAddr().Addr().Is4():
		return "direct, through the opened port"
	}
	return describePath(conn.PeerAddr().Addr())
}

func (p *Peer) stopReaching() {
	p.stopAdvert()
	if m := p.reach.mapping; m != nil {
		p.chores.Go(m.Close)
	}
	if p.reach.punch != nil {
		p.reach.punch.Close()
	}
}

// describePath names the way to a peer that was reached directly.
func describePath(peer netip.Addr) string {
	switch {
	case peer.IsLoopback():
		return "this machine"
	case !reach.IsPublic(peer):
		return "local network or VPN"
	case peer.Is6():
		return "direct, over IPv6"
	}
	return "direct, over the internet"
}
