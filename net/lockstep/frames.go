package lockstep

import (
	"errors"

	"bridgehead/net/internal/wire"
)

// sendFrames repeats every frame that the peer has not acknowledged, so that a
// lost datagram costs one tick and not a round trip.
func (m *Match) sendFrames() {
	log := m.own()
	if !m.sendDue(log.Count > m.sent) {
		return
	}
	m.sent = log.Count
	msg := wire.Frames{
		Serial: m.offer.Serial, Life: m.life, Held: m.logs[m.seat.Other()].Count,
		First: m.peerHeld, Count: log.Count - m.peerHeld, Frames: between(log.Frames, m.peerHeld, log.Count),
	}
	msg.Clock, msg.Lead = m.timing()
	data := wire.Encode(&msg)
	for len(data) > maxDatagramSize {
		last := len(msg.Frames) - 1
		msg.Count, msg.Frames = msg.Frames[last].Tick-msg.First, msg.Frames[:last]
		data = wire.Encode(&msg)
	}
	*m.out = append(*m.out, Packet{Data: data, Datagram: true})
}

func (m *Match) takeFrames(msg *wire.Frames) error {
	if m.recovering || msg.Serial != m.offer.Serial || msg.Life != m.peerLife {
		return nil // from an earlier match, or from before a restart
	}
	switch sealed := m.own().Count; {
	case msg.Held < 0 || msg.Held > sealed:
		return errors.New("it acknowledged frames that were never sent")
	case msg.First < 0 || msg.Count < 0 || int64(msg.First)+int64(msg.Count) > int64(sealed+m.Delay()):
		// The peer cannot have run a tick without this side's frame for it.
		return errors.New("it sent frames too far ahead")
	}
	m.peerHeld = max(m.peerHeld, msg.Held)
	m.hear(msg.Clock, msg.Lead)
	return m.extend(m.seat.Other(), msg.First, msg.First+msg.Count, msg.Frames)
}
