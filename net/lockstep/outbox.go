package lockstep

import "bridgehead/net/internal/codec"

// Packet is a message to send. One that is not a datagram goes on the
// connection's stream, where it must arrive in order or not at all.
type Packet struct {
	Data     []byte
	Datagram bool
	// Party is the link that it came by or is for. An end with one link has only link 0.
	Party int
}

// outbox holds the packets that wait for [Peer.Flush].
type outbox struct {
	packets []Packet
	syncs   int // how many times the journal has had to be stored
}

// send queues a message for a link's stream.
func (o *outbox) send(link int, m codec.Message) {
	o.packets = append(o.packets, Packet{Data: codec.Encode(m), Party: link})
}

func (o *outbox) sendDatagram(link int, data []byte) {
	o.packets = append(o.packets, Packet{Data: data, Datagram: true, Party: link})
}

// mustSync notes that this side has committed to something that it must not
// forget in a crash, so nothing more may leave until the journal is stored.
func (o *outbox) mustSync() { o.syncs++ }
