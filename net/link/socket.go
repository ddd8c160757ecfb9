package link

import (
	"errors"
	"net"
	"os"
	"sync/atomic"
)

// disableBulkTuning turns off what quic-go does for bulk transfers, which it
// lets us do only through the environment. A match needs a few kilobytes a
// second. Segmentation offload must be off, because quic-go learns that a
// network card lacks it from a failed write, and sentCounter hides those.
func disableBulkTuning() error {
	return errors.Join(
		os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true"),
		os.Setenv("QUIC_GO_DISABLE_GSO", "true"),
		os.Setenv("QUIC_GO_DISABLE_ECN", "true"),
	)
}

// sentCounter counts the bytes that a socket sends, and treats a failure to send
// as a lost packet. While a laptop changes networks every write fails, and
// quic-go would end the connection at the first.
type sentCounter struct{ bytes atomic.Int64 }

// wrap returns the socket with its writes counted.
func (c *sentCounter) wrap(socket net.PacketConn) net.PacketConn {
	if udp, ok := socket.(*net.UDPConn); ok {
		return countedUDPSocket{udp, c}
	}
	return countedSocket{socket, c}
}

// record takes the result of writing a packet, and returns the one for quic-go to see.
func (c *sentCounter) record(packet []byte, written int, err error) (int, error) {
	c.bytes.Add(int64(max(written, 0)))
	if errors.Is(err, net.ErrClosed) {
		return written, err
	}
	return len(packet), nil
}

type countedSocket struct {
	net.PacketConn
	sent *sentCounter
}

func (s countedSocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	n, err := s.PacketConn.WriteTo(packet, to)
	return s.sent.record(packet, n, err)
}

// countedUDPSocket keeps the methods by which quic-go learns which of this
// machine's addresses was dialled, and answers from it. A caller's firewall
// drops an answer from any other.
type countedUDPSocket struct {
	*net.UDPConn
	sent *sentCounter
}

func (s countedUDPSocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	return countedSocket{s.UDPConn, s.sent}.WriteTo(packet, to)
}

func (s countedUDPSocket) WriteMsgUDP(packet, control []byte, to *net.UDPAddr) (n, controlN int, err error) {
	n, _, err = s.UDPConn.WriteMsgUDP(packet, control, to)
	n, err = s.sent.record(packet, n, err)
	return n, len(control), err
}
