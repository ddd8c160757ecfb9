package match

import (
	"errors"
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// sit puts a peer match that has just been agreed on the table.
func (p *Peer) sit(m *lockstep.Match) {
	t := p.terms.table(m.Agreement())
	t.decks[m.Seat()], t.delay, t.play, t.desyncAt = m.Deck(), m.Delay(), m.Play, p.player.DesyncAt
	t.replay.Date = p.keeper.date
	if p.player.Bot != "" {
		t.bots[m.Seat()] = NewBot(p.player.Bot, &t.replay.Setup, m.Seat())
	}
	p.match, p.live = m, true
	p.status.Lobby.Ready, p.status.Lobby.PeerReady, p.status.Lobby.Signing = false, false, false
	p.begin(t, m.Seat())
	p.choosePath()
	t.reached(m)
}

func (p *Peer) play(in sim.Input) {
	if p.live {
		in.Tick = p.match.PictureTick() + p.match.Delay()
		p.match.Play(in)
	}
}

func (p *Peer) advanceMatch(now time.Time) time.Duration {
	m, t := p.match, p.table
	before := t.st.Tick
	if t.run(m); t.st.Tick > before+proof.CheckpointTicks && t.stage != nil {
		t.stage.jump(t.st) // it has caught up, and all those events are old news
	}
	if p.quitting() && (now.After(p.quitBy) || m.Stalled() > lockstep.RedialAfter) {
		p.peer.Leave()
	}
	p.flush()
	p.gallery.show(m.Feed())
	p.pending = m.Unconfirmed(p.pending[:0])
	p.status.Stalled, p.status.Patience = m.Stalled(), m.Patience()
	if stalled := m.Stalled() > lockstep.QuietAfter; stalled != p.stalled {
		p.stalled = stalled
		p.opts.Log.Info("waiting for the peer", "waiting", stalled, "tick", t.st.Tick)
	}
	if m.End() == nil {
		p.show(m.Clock(), float64(p.terms.Speed))
	} else {
		p.show(time.Duration(t.st.Tick)*lockstep.TickTime, 0)
	}

	switch end := m.End(); {
	case m.Finished():
		p.finish()
		return 0
	case end != nil && (p.status.Result == nil || p.status.Result.Ticks != end.Tick):
		p.status.Result = new(t.result(m))
		p.status.Result.Seat = m.Seat()
		p.record(p.status.Result.Replay)
	}
	p.keep()
	if (m.Recovering() || m.Stalled() >= lockstep.RedialAfter) && now.Sub(p.dialled) >= lockstep.RedialAfter {
		p.dialled = now
		p.redial()
	}
	return m.Wake()
}

// redial calls the peer wherever it may be. The peer does the same, so the two
// meet again if either can still be found.
func (p *Peer) redial() {
	m, route, to := p.match, p.route, link.Invite{Key: p.peerKey[:], Addresses: p.addresses}
	go func() {
		conn, _, err := call(p.ctx, route, to, p.hello(lockstep.Resuming))
		p.post(func() {
			switch current := p.live && p.match == m; {
			case err == nil && current:
				p.addLine(conn)
				m.Reconnected()
			case err == nil:
				go conn.Abort()
			case current && errors.Is(err, lockstep.NothingToResume) && (m.Recovering() || m.End() != nil):
				p.notify("The other player's game has already given this match up.")
				_ = p.peer.Lost() // during a match this shows in its end
			}
		})
	}()
}

func (p *Peer) finish() {
	m, t := p.match, p.table
	result := t.result(m)
	if result.Replay.Proof.Disputed != nil {
		result.Replay.Evidence = t.trace.Evidence(m.Seat(), result.Ticks)
	}
	var sent int64
	for _, e := range p.endpoints {
		sent += e.SentBytes()
	}
	result.SentBytes, result.FrozenMs, p.sentMark = sent-p.sentMark, m.Frozen().Milliseconds(), sent
	p.conclude(result)
	p.discardJournal()
	p.gallery.nextReel()
	p.live, p.status.Stalled, p.met = false, 0, time.Now()

	together := result.Signed || result.Reason == replay.Desync
	if p.quitting() || p.opts.Headless || !together || len(p.lines) == 0 {
		p.part(lockstep.ErrLeft)
		return
	}
	if p.status.Phase = InLobby; p.party == proof.Host {
		p.peer.Offer(p.terms.offer())
	}
}

func (p *Peer) snapshot() *replay.Replay { return p.table.signed(p.match) }
