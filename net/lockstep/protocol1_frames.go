package lockstep

import (
	"errors"

	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire1"
)

// sendDatagram repeats every frame that the peer has not acknowledged, so that a
// lost datagram costs one tick and not a round trip.
func (x *exchange1) sendDatagram() {
	m, log := x.m, x.m.own()
	if !m.sendDue(0, log.Count > x.sent) {
		return
	}
	x.sent = log.Count
	msg := wire1.Frames{
		Serial: m.offer.Serial, Life: x.life, Held: m.logs[m.Seat().Other()].Count,
		First: x.peerHeld, Count: log.Count - x.peerHeld, Frames: wire1.FramesOf(between(log.Frames, x.peerHeld, log.Count)),
	}
	msg.Clock, msg.Lead = m.timing(0)
	data := codec.Encode(&msg)
	for len(data) > maxDatagramSize {
		last := len(msg.Frames) - 1
		msg.Count = msg.Frames[last].Tick - msg.First
		msg.Frames = msg.Frames[:last]
		data = codec.Encode(&msg)
	}
	m.out.sendDatagram(0, data)
}

func (x *exchange1) takeDatagram(msg *wire1.Frames) error {
	m := x.m
	if m.recovering || msg.Serial != m.offer.Serial || msg.Life != x.peerLife {
		return nil // from an earlier match, or from before a restart
	}
	sealed := m.own().Count
	if msg.Held < 0 || msg.Held > sealed {
		return errors.New("it acknowledged frames that were never sent")
	}
	// The peer cannot have run a tick without this side's frame for it.
	if msg.First < 0 || msg.Count < 0 || int64(msg.First)+int64(msg.Count) > int64(sealed+m.delay) {
		return errors.New("it sent frames too far ahead")
	}
	x.peerHeld = max(x.peerHeld, msg.Held)
	m.hear(0, msg.Clock, msg.Lead)
	return x.takeFrames(m.Seat().Other(), msg.First, msg.First+msg.Count, wire1.ReadFrames(msg.Frames))
}
