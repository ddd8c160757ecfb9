package match

import (
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/reachability"
	"bridgehead/net/reach"
)

// exchangeAfter is how long a punched or relayed match stands still before the
// players are offered a fresh exchange of codes. A path that works is redialled sooner.
const exchangeAfter = 8 * time.Second

// resumePath takes up the punched or relayed path that a journal's match was on, if any.
func (p *Peer) resumePath(entry journal.Entry) {
	if entry.Addresses[0] != reach.PathPeer {
		return
	}
	e, err := p.reach.ResumePath(entry.Route)
	if err != nil {
		p.opts.Log.Info("the path cannot be resumed", "cause", err)
		return
	}
	p.conns.Locate(e, entry.Addresses[:1])
}

// updateExchange offers fresh codes for as long as the match's punched or relayed path seems lost.
func (p *Peer) updateExchange() {
	onPath := p.state == playing && !p.remote.referee && p.conns.Addresses()[0] == reach.PathPeer
	if onPath && (p.match.Stalled() >= exchangeAfter || !p.reach.HasPath()) {
		p.reach.StartExchange(reachability.Exchange{Host: p.isHost(), PeerKey: p.conns.Key(), Found: p.conns.Locate})
	} else {
		p.reach.EndExchange()
	}
}

// TakeInvite gives a guest the host's new invite, while [Reach.Exchange] is set.
// The reply code then appears in [Reach.Reply].
func (p *Peer) TakeInvite(code string) {
	p.loop.Post(func() {
		if err := p.reach.TakeInvite(code); err != nil {
			p.notify(Sentence(err))
		}
	})
}
