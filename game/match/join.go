package match

import (
	"errors"
	"net/netip"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/net/reach"
)

// Join calls a host at an address or by an invite. If no address answers and
// the invite allows punching, the session waits in Connecting for [Peer.Punch].
func Join(target string, player Player, opts Options) *Peer {
	p := newPeer(player, proof.Guest, opts)
	p.start(p)
	p.post(func() {
		p.chore(func() (use, undo func()) {
			e, invite, err := locate(p.ctx, target, player)
			if err != nil {
				return func() { p.close(err) }, func() {}
			}
			return func() {
				p.invite = invite
				p.addEndpoint(e)
				p.dial(e, invite)
			}, func() { _ = e.Close() }
		})
	})
	return p
}

func (p *Peer) dial(e *link.Endpoint, to link.Invite) {
	p.chore(func() (use, undo func()) {
		conn, hello, err := call(p.ctx, e, to, p.hello(lockstep.Playing))
		if err != nil {
			return func() { p.notReached(err, to) }, func() {}
		}
		return func() {
			p.meet(conn, hello.Name, to.Key != nil)
			for _, addr := range to.Addresses {
				p.learn(addr)
			}
			p.learn(conn.PeerAddr())
		}, conn.Hangup
	})
}

func (p *Peer) notReached(cause error, to link.Invite) {
	if to.Punch == nil || !errors.Is(cause, errUnreachable) && !errors.Is(cause, link.ErrWrongKey) {
		p.close(cause)
		return
	}
	p.opts.Log.Info("no address answered")
	p.status.Reach.Punch = Attempt{Text: "None of the host's addresses answered, but the invite allows punching through the routers."}
}

// Punch has a guest ask the STUN and TURN servers of the settings, and make a
// reply code for the host. It is for when [Reach.Punch] has offered that.
func (p *Peer) Punch() {
	p.post(func() {
		view, half := &p.status.Reach.Punch, p.invite.Punch
		if half == nil || view.Done || !p.attempt(view, "Asking how this machine looks from outside…") {
			return
		}
		p.chore(func() (use, undo func()) {
			punch, err := reach.NewPunch(p.ctx, p.player.Servers, half)
			if err != nil {
				return func() { p.close(err) }, func() {}
			}
			return func() { p.awaitHost(punch) }, punch.Close
		})
	})
}

func (p *Peer) awaitHost(punch *reach.Punch) {
	p.opts.Log.Info("ready to punch")
	p.status.Reach.Reply = link.Reply(punch.Half())
	p.status.Reach.Punch = Attempt{Done: true, Text: "Send this reply code to the host, and leave the game open."}
	if doubt := punch.Doubt(); doubt != nil {
		// This side cannot know when the host has tried the code, so it warns and goes on waiting.
		time.AfterFunc(reach.ConnectTime, func() {
			p.post(func() {
				if p.peer == nil {
					p.notify("No way through has been found yet. If the host has entered the code, there is none: " + doubt.Error() + ".")
				}
			})
		})
	}
	p.connect(punch, func(e *link.Endpoint, err error) {
		if err != nil {
			p.close(err)
			return
		}
		p.dial(e, link.Invite{Key: p.invite.Key, Secret: p.invite.Secret, Addresses: []netip.AddrPort{reach.PathPeer}})
	})
}
