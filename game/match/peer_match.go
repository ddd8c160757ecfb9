package match

import (
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/runner"
	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// resignTime is how long a player who quits waits for the resignation to be
// signed. It waits less if the other side is silent.
const resignTime = 6 * time.Second

// peerMatch is one match of a Peer.
type peerMatch struct {
	*lockstep.Match
	runner *runner.Runner

	journal *journal.File // nil without a home
	written progress

	sentBefore int64     // bytes, by the end of the match before
	stalled    bool      // as last logged
	leaveBy    time.Time // when resigning
}

// startMatch begins a match that has just been agreed.
func (p *Peer) startMatch(m *lockstep.Match) {
	p.playMatch(m, time.Now())
	p.match.journal = p.newJournal()
}

func (p *Peer) playMatch(m *lockstep.Match, date time.Time) {
	r := runner.NewSigned(p.lobby.Terms().AgreedSetup(m.Agreement()))
	r.Replay.Date = date
	r.DesyncAt = p.player.DesyncAt
	r.Players = runner.Players{Delay: m.Delay(), Play: m.Play}
	r.Players.Decks[m.Seat()] = m.Deck()
	if p.player.Bot != "" {
		r.Players.Bots[m.Seat()] = NewBot(p.player.Bot, &r.Replay.Setup, m.Seat())
	}
	next := &peerMatch{Match: m, runner: r}
	if p.match != nil {
		next.sentBefore = p.match.sentBefore + p.status.Result.SentBytes
	}
	p.match = next
	p.state = playing
	p.lobby.Close()
	p.begin(r, m.Seat(), p.replayPath(r.Replay))
	r.Start(m)
}

func (p *Peer) play(in sim.Input) {
	if p.state.inMatch() {
		in.Tick = p.match.PictureTick() + p.match.Delay()
		p.match.Play(in)
	}
}

func (p *Peer) resignAndLeave() {
	p.play(sim.Input{Slot: sim.Resign})
	p.state = resigning
	p.match.leaveBy = time.Now().Add(resignTime)
}

func (p *Peer) advanceMatch(now time.Time) time.Duration {
	m := p.match
	before := m.runner.State.Tick
	m.runner.Run(m)
	if m.runner.State.Tick > before+proof.CheckpointTicks {
		m.runner.Jump() // it has caught up, and all those events are old news
	}
	if p.state == resigning && (now.After(m.leaveBy) || m.Stalled() > lockstep.RedialAfter) {
		p.protocol.Leave()
	}
	p.flush()
	p.spectators.Publish(m.Feed())
	p.showMatch()
	if m.Finished() {
		p.finishMatch(now)
		return 0
	}
	p.showUnsignedResult()
	p.keepJournal()
	if m.Recovering() || m.Stalled() >= lockstep.RedialAfter {
		p.conns.Redial(now, p.hello(lockstep.Resuming))
	}
	return m.Wake()
}

func (p *Peer) showMatch() {
	m := p.match
	p.pending = m.Unconfirmed(p.pending[:0])
	p.status.Stalled, p.status.Patience = m.Stalled(), m.Patience()
	if stalled := m.Stalled() > lockstep.QuietAfter; stalled != m.stalled {
		m.stalled = stalled
		p.opts.Log.Info("waiting for the peer", "waiting", stalled, "tick", m.runner.State.Tick)
	}
	if m.End() == nil {
		p.show(m.Clock(), float64(p.lobby.Terms().Speed))
	} else {
		p.show(time.Duration(m.runner.State.Tick)*lockstep.TickTime, 0)
	}
}

// showUnsignedResult shows and records an end whose last signatures are still awaited.
func (p *Peer) showUnsignedResult() {
	m, shown := p.match, p.status.Result
	if m.End() == nil || shown != nil && shown.Ticks == m.End().Tick {
		return
	}
	result := resultOf(m.runner.Ending(m))
	result.Seat = m.Seat()
	p.status.Result = &result
	p.record(result.Replay)
}

// finishMatch records the end, and goes back to the lobby if both players are still there.
func (p *Peer) finishMatch(now time.Time) {
	m := p.match
	result := resultOf(m.runner.Ending(m))
	if result.Replay.Proof.Disputed != nil {
		result.Replay.Evidence = m.runner.Evidence(m.Seat(), result.Ticks)
	}
	result.SentBytes = p.reach.SentBytes() - m.sentBefore
	result.FrozenMs = m.Frozen().Milliseconds()
	p.conclude(result)
	p.discardJournal()
	p.spectators.EndMatch()
	p.conns.StopRedialling()
	p.status.Stalled = 0

	endedTogether := result.Signed || result.Reason == replay.Desync
	if p.state == resigning || p.opts.Headless || !endedTogether || !p.conns.Connected() {
		p.part(lockstep.ErrLeft)
		return
	}
	p.state = inLobby
	p.status.Phase = InLobby
	p.lobby.Open(p.protocol, now)
}

func (p *Peer) snapshot() *replay.Replay { return p.match.runner.SignedSnapshot(p.match) }
