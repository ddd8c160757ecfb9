package lockstep

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Journal is what a player needs to rejoin after its process has died. It holds
// the sealed deck, so it is private. It may lag: the peer supplies the rest.
type Journal struct {
	Offer     Offer           `json:"offer"`
	Agreement proof.Agreement `json:"agreement"`
	Party     int             `json:"party"`
	Sealed    proof.Sealed    `json:"sealed"`
	Life      int32           `json:"life"` // how many times this side has restarted
	Logs      [2]wire.Log     `json:"logs"`
	Agreed    *proof.Pair     `json:"agreed"`
}

// Journal returns the match so far. Nothing in it changes afterwards.
func (m *Match) Journal() Journal {
	return Journal{m.offer, m.agreement, m.party, m.sealed, m.life, m.logs, m.agreed}
}

// Rejoin returns an end that takes up a journal's match once it is connected.
// Its own journal must be stored before it sends anything, so that no two
// restarts share a Life.
func Rejoin(j Journal, key ed25519.PrivateKey, content *sim.Content, random io.Reader, now time.Duration) (*Peer, error) {
	if j.Party != proof.Host && j.Party != proof.Guest || j.Offer.Speed < 1 || j.Offer.Speed > MaxSpeed || j.Agreement.Check() != nil {
		return nil, errors.New("its terms are damaged")
	}
	me, other := j.Agreement.Terms.Parties[j.Party], j.Agreement.Terms.Parties[1-j.Party]
	if me.Key != proof.KeyOf(key) || me.Pledge != j.Sealed.Pledge(me.Key) || content.CheckDeck(j.Sealed.Cards) != nil {
		return nil, errors.New("it belongs to another key, or its deck is damaged")
	}
	p := NewPeer(Config{j.Party, key, me.Name, other.Key, other.Name, random}, now)
	j.Life++
	p.offer, p.content, p.match = j.Offer, content, newMatch(key, j, content, p.out, now)
	p.match.recovering = true
	if err := p.match.merge(j.Logs, j.Agreed); err != nil {
		return nil, fmt.Errorf("its frames are damaged: %w", err)
	}
	p.match.catchUp()
	return p, nil
}

// Recovering reports whether the match has restarted and not yet heard from the peer.
func (m *Match) Recovering() bool { return m.recovering }

// Reconnected says that packets now go over a new connection, and that any
// sent on an earlier one may be lost.
func (m *Match) Reconnected() {
	m.out.send(&wire.Resume{Match: m.id, Life: m.life, Restarted: m.recovering, Agreed: m.agreedTick()})
	m.retell(m.agreedTick() - 2*proof.CheckpointTicks)
}

// retell has the next flush send again all that the peer may lack after a tick.
func (m *Match) retell(after sim.Tick) {
	m.told, m.saidDone, m.nextSend = after, false, 0
}

func (m *Match) takeResume(msg *wire.Resume) error {
	if msg.Match != m.id {
		return errors.New("it tried to resume another match")
	}
	if msg.Life < m.peerLife {
		return nil
	}
	m.meet(msg.Life)
	if msg.Restarted {
		m.out.send(&wire.History{Life: m.life, For: msg.Life, Logs: m.logs, Agreed: m.agreed})
	}
	m.retell(max(msg.Agreed, -1))
	return nil
}

// meet fences off a peer's earlier lives. Whatever they still have in flight
// is ignored from here on, so the History is all that the new one must honour.
func (m *Match) meet(life int32) {
	if life > m.peerLife {
		m.peerLife, m.theirs, m.peerDone = life, nil, false
	}
}

var errFalseHistory = errors.New("its account of the match is not what this side signed")

func (m *Match) takeHistory(msg *wire.History) error {
	if !m.recovering || msg.For != m.life || msg.Life < m.peerLife {
		return nil
	}
	m.meet(msg.Life)
	journalled := m.own().Count
	if err := m.merge(msg.Logs, msg.Agreed); err != nil {
		return err
	}
	// The peer's word on this side's empty frames is unsigned, so it is taken
	// only as far as a match can run past a checkpoint that this side signed.
	if m.own().Count > max(journalled, m.agreedTick()+2*proof.CheckpointTicks+2*m.Delay()) ||
		m.logs[m.seat.Other()].Count > m.own().Count+m.Delay() {
		return errFalseHistory
	}
	for _, f := range m.own().Frames {
		for _, p := range f.Plays {
			if p.Slot != sim.Resign {
				m.opened[p.Slot] = true
			}
		}
	}
	m.recovering, m.peerHeld = false, msg.Logs[m.seat].Count
	m.catchUp()
	m.seal(max(m.tick(), 0) + m.Delay())
	// Checkpoints were ignored until now: ask for them again.
	m.Reconnected()
	return nil
}

// catchUp sets the clock to the last tick that both logs reach, so that all before it run at once.
func (m *Match) catchUp() {
	m.floor = min(m.logs[0].Count, m.logs[1].Count)
	m.clock, m.frozen, m.progressed = time.Duration(m.floor)*TickTime, 0, m.now
}

// merge joins another account of the match to this side's. Each is a prefix of
// the one true history, so where they overlap they must be the same.
func (m *Match) merge(logs [2]wire.Log, agreed *proof.Pair) error {
	for seat, log := range logs {
		if err := m.extend(sim.Seat(seat), 0, log.Count, slices.Clone(log.Frames)); err != nil {
			return err
		}
	}
	if agreed == nil || agreed[0].Tick <= m.agreedTick() {
		return nil
	}
	if !agreed.Genuine(&m.seated, m.id) || !agreed.Agrees() || agreed[0].Tick > min(m.logs[0].Count, m.logs[1].Count) ||
		agreed[0].Tick <= m.tick() && !m.matches(&agreed[0]) {
		return errFalseHistory
	}
	m.agreed = agreed
	return nil
}
