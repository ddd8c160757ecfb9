package lockstep

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"time"

	"bridgehead/net/internal/wire1"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

func (x *exchange1) journal() Journal {
	m := x.m
	return Journal{
		Offer: m.offer, Agreement: x.agreement, Party: x.party, Sealed: m.sealed,
		Life: x.life, Logs: [2]Log{m.logs[0].Log, m.logs[1].Log}, Agreed: x.agreed,
	}
}

func rejoin1(j Journal, key ed25519.PrivateKey, content *sim.Content, random io.Reader, now time.Duration) (*Peer, error) {
	if j.Party != proof.Host && j.Party != proof.Guest || !validSpeed(j.Offer.Speed) || j.Agreement.Check() != nil {
		return nil, errDamagedTerms
	}
	me, other := j.Agreement.Terms.Parties[j.Party], j.Agreement.Terms.Parties[1-j.Party]
	if me.Key != proof.KeyOf(key) || me.Pledge != j.Sealed.Pledge(me.Key) || content.CheckDeck(j.Sealed.Cards) != nil {
		return nil, errAnotherKey
	}
	p := NewPeer(Config{Party: j.Party, Key: key, Name: me.Name, PeerKey: other.Key, PeerName: other.Name, Random: random}, now)
	p.version = &lobby1{peer: p, offered: j.Offer}
	j.Life++
	x := startMatch1(p, j, content)
	x.m.recovering = true
	if err := x.merge(j.Logs, j.Agreed); err != nil {
		return nil, fmt.Errorf("its frames are damaged: %w", err)
	}
	x.m.skipTo(x.m.covered())
	return p, nil
}

var (
	errDamagedTerms = errors.New("its terms are damaged")
	errAnotherKey   = errors.New("it belongs to another key, or its deck is damaged")
	errFalseHistory = errors.New("its account of the match is not what this side signed")
)

func (x *exchange1) wantsRedial(int) bool { return x.m.recovering || x.m.Stalled() >= RedialAfter }

func (x *exchange1) reconnected(int) {
	x.send(&wire1.Resume{Match: x.id(), Life: x.life, Restarted: x.m.recovering, Agreed: x.agreedTick()})
	x.resendAfter(x.agreedTick() - 2*proof.CheckpointTicks)
}

// resendAfter has the next flush send again all that the peer may lack after a tick.
func (x *exchange1) resendAfter(tick sim.Tick) {
	x.lastSent = tick
	x.saidDone = false
	x.m.links[0].nextSend = 0
}

func (x *exchange1) takeResume(msg *wire1.Resume) error {
	if msg.Match != x.id() {
		return errors.New("it tried to resume another match")
	}
	if msg.Life < x.peerLife {
		return nil
	}
	x.notePeerLife(msg.Life)
	if msg.Restarted {
		history := &wire1.History{Life: x.life, For: msg.Life, Agreed: wire1.PairOf(x.agreed)}
		for seat, log := range x.m.logs {
			history.Logs[seat] = wire1.Log{Count: log.Count, Frames: wire1.FramesOf(log.Frames)}
		}
		x.send(history)
	}
	x.resendAfter(max(msg.Agreed, -1))
	return nil
}

// notePeerLife learns that the peer has restarted. Whatever it sent before that and
// is still in flight is ignored from here on, so the History is all that it must honour.
func (x *exchange1) notePeerLife(life int32) {
	if life > x.peerLife {
		x.peerLife = life
		x.uncompared = nil
		x.peerDone = false
	}
}

func (x *exchange1) takeHistory(msg *wire1.History) error {
	m := x.m
	if !m.recovering || msg.For != x.life || msg.Life < x.peerLife {
		return nil
	}
	x.notePeerLife(msg.Life)
	journalled := m.own().Count
	var logs [2]Log
	for seat, log := range msg.Logs {
		logs[seat] = Log{log.Count, wire1.ReadFrames(log.Frames)}
	}
	if err := x.merge(logs, msg.Agreed.Read()); err != nil {
		return err
	}
	// The peer's word on this side's empty frames is unsigned, so it is taken
	// only as far as a match can run past a checkpoint that this side signed.
	if m.own().Count > max(journalled, x.limit()+2*m.delay) || m.logs[m.Seat().Other()].Count > m.own().Count+m.delay {
		return errFalseHistory
	}
	m.recallOpenings()
	m.recovering = false
	x.peerHeld = logs[m.Seat()].Count
	m.skipTo(m.covered())
	m.seal(max(m.tick(), 0) + m.delay)
	// Checkpoints were ignored until now, so this asks for them again.
	x.reconnected(0)
	return nil
}

// merge joins another account of the match to this side's. Each is a prefix of
// the one true history, so where they overlap they must be the same.
func (x *exchange1) merge(logs [2]Log, agreed *proof.Pair) error {
	for seat, log := range logs {
		if err := x.takeFrames(sim.Seat(seat), 0, log.Count, log.Frames); err != nil {
			return err
		}
	}
	if agreed == nil || agreed[0].Tick <= x.agreedTick() {
		return nil
	}
	tick := agreed[0].Tick
	if !agreed.Genuine(&x.seated, x.id()) || !agreed.Agrees() || tick > x.m.covered() || tick <= x.m.tick() && !x.computed(&agreed[0]) {
		return errFalseHistory
	}
	x.agreed = agreed
	return nil
}
