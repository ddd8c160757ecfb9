package lockstep

import (
	"errors"
	"slices"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// maxUncompared is more checkpoints than an honest peer can be ahead by.
const maxUncompared = 8

func (m *Match) checkpoint(tick sim.Tick) proof.Checkpoint {
	c := proof.Checkpoint{Tick: tick, Hash: m.marks[tick].hash, Chain: m.marks[tick].chain}
	c.Sign(m.key, m.id, m.seat)
	return c
}

// tell sends the checkpoints that the peer has not been sent.
func (m *Match) tell() {
	first, _ := slices.BinarySearch(m.mine, m.told+1)
	for _, m.told = range m.mine[first:] {
		m.out.send(&wire.Checkpoint{Life: m.life, Checkpoint: m.checkpoint(m.told)})
	}
}

func (m *Match) takeCheckpoint(msg *wire.Checkpoint) error {
	c, foe := msg.Checkpoint, m.seat.Other()
	i, known := slices.BinarySearchFunc(m.theirs, c.Tick, func(c proof.Checkpoint, t sim.Tick) int { return int(c.Tick) - int(t) })
	switch {
	case m.recovering || msg.Life != m.peerLife || c.Tick <= m.agreedTick() || known || m.disputed != nil:
		return nil
	case c.Tick > m.own().Count || len(m.theirs) == maxUncompared:
		return errors.New("it sent a checkpoint too far ahead")
	case !c.Genuine(m.seated[foe].Key, m.id, foe):
		return errors.New("it sent a checkpoint that it had not signed")
	}
	m.theirs = slices.Insert(m.theirs, i, c)
	m.compare()
	return nil
}

// compare settles the peer's checkpoints in order, as far as this side has run.
func (m *Match) compare() {
	for len(m.theirs) > 0 && m.theirs[0].Tick <= m.tick() && m.disputed == nil && m.fault == nil && !m.finished {
		theirs := m.theirs[0]
		if theirs.Tick > m.agreedTick()+proof.CheckpointTicks {
			return // an earlier one is on its way over another connection
		}
		m.theirs = m.theirs[1:]
		var pair proof.Pair
		pair[m.seat], pair[m.seat.Other()] = m.checkpoint(theirs.Tick), theirs
		i, scheduled := slices.BinarySearch(m.mine, theirs.Tick)
		switch {
		case !pair.Agrees():
			if !scheduled {
				// The peer's match ended here and this one did not. It needs this side's word too.
				m.mine, m.told = slices.Insert(m.mine, i, theirs.Tick), min(m.told, theirs.Tick-1)
			}
			m.disputed = &pair
			m.stop(Desync, "", theirs.Tick)
		case scheduled:
			m.agreed = &pair
			m.feed.agree(&m.ledger)
		default:
			m.breach(errors.New("it sent a checkpoint off the schedule"))
		}
	}
}
