package link

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

// ErrClosed is what reading returns once the other end has finished in good order.
var ErrClosed = errors.New("the other side closed the connection")

// The codes that a connection is closed with.
const (
	codeFinished quic.ApplicationErrorCode = iota
	codeAborted
)

// A write that the other end does not take for writeTime fails. Close waits
// closeTime for the last writes to arrive.
const (
	writeTime = 30 * time.Second
	closeTime = 2 * time.Second
)

// Conn is a connection with one ordered stream of messages, each behind its
// length in four big-endian bytes, and with datagrams. The end that dialled
// writes first. One goroutine may read and one may write at a time.
type Conn struct {
	endpoint  *Endpoint
	conn      *quic.Conn
	stream    func() (*quic.Stream, error)
	datagrams chan []byte
	pump      sync.Once
	hearing   hearing
}

func newConn(e *Endpoint, conn *quic.Conn, open func(context.Context) (*quic.Stream, error)) *Conn {
	return &Conn{
		endpoint: e, conn: conn, datagrams: make(chan []byte, 4),
		stream: sync.OnceValues(func() (*quic.Stream, error) { return open(conn.Context()) }),
	}
}

// Endpoint returns the endpoint that the connection runs on.
func (c *Conn) Endpoint() *Endpoint { return c.endpoint }

// PeerKey returns the key that the other end has proved it holds.
func (c *Conn) PeerKey() ed25519.PublicKey { return peerKey(c.conn.ConnectionState().TLS) }

// Protocol returns the protocol that the two ends agreed on in the handshake.
func (c *Conn) Protocol() int { return protocolNamed(c.conn.ConnectionState().TLS.NegotiatedProtocol) }

// PeerAddr returns where the other end was last heard from.
func (c *Conn) PeerAddr() netip.AddrPort { return addrPort(c.conn.RemoteAddr()) }

// RoundTrip returns the smoothed round-trip time.
func (c *Conn) RoundTrip() time.Duration { return c.conn.ConnectionStats().SmoothedRTT }

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.conn.Context().Done() }

// Write sends messages on the stream. It blocks while the other end is not reading.
func (c *Conn) Write(messages ...[]byte) error {
	stream, err := c.stream()
	if err != nil {
		return err
	}
	var buf []byte
	for _, m := range messages {
		buf = binary.BigEndian.AppendUint32(buf, uint32(len(m)))
		buf = append(buf, m...)
	}
	if err := stream.SetWriteDeadline(time.Now().Add(writeTime)); err != nil {
		return err
	}
	_, err = stream.Write(buf)
	return err
}

// Read returns the next message on the stream, which may have up to limit bytes.
func (c *Conn) Read(limit int) ([]byte, error) {
	stream, err := c.stream()
	if err != nil {
		return nil, readError(err)
	}
	var header [4]byte
	if _, err := io.ReadFull(stream, header[:]); err != nil {
		return nil, readError(err)
	}
	size := int64(binary.BigEndian.Uint32(header[:]))
	if size > int64(limit) {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, limit)
	}
	// The buffer grows as bytes arrive, so a length alone costs nothing.
	var message bytes.Buffer
	_, err = io.CopyN(&message, stream, size)
	return message.Bytes(), readError(err)
}

// readError turns both ways in which the other end can finish into ErrClosed.
func readError(err error) error {
	closed, ok := errors.AsType[*quic.ApplicationError](err)
	hungUp := ok && closed.Remote && closed.ErrorCode == codeFinished
	if hungUp || errors.Is(err, io.EOF) {
		return ErrClosed
	}
	return err
}

// SendDatagram queues a datagram and never blocks. Under congestion the oldest
// is dropped, since a newer one repeats whatever it said.
func (c *Conn) SendDatagram(data []byte) {
	c.pump.Do(func() { go c.pumpDatagrams() })
	for {
		select {
		case c.datagrams <- data:
			return
		default:
		}
		select {
		case <-c.datagrams:
		default:
		}
	}
}

// pumpDatagrams does the waiting, since quic-go blocks when its own queue is full.
func (c *Conn) pumpDatagrams() {
	for {
		select {
		case data := <-c.datagrams:
			_ = c.conn.SendDatagram(data) // one that fails is one that was lost
		case <-c.Done():
			return
		}
	}
}

// ReadDatagram waits for the next datagram.
func (c *Conn) ReadDatagram() ([]byte, error) { return c.conn.ReceiveDatagram(c.conn.Context()) }

// Close ends the connection in good order. Closing at once would lose the last
// writes, so it gives the other end a moment to read them and close first.
func (c *Conn) Close() {
	timeout := time.AfterFunc(closeTime, c.Hangup)
	defer timeout.Stop()
	if stream, err := c.stream(); err == nil {
		_ = stream.Close() // it fails only if the connection has already ended
	}
	<-c.Done()
}

// Hangup ends the connection at once, as the answer to [ErrClosed].
func (c *Conn) Hangup() { _ = c.conn.CloseWithError(codeFinished, "") }

// Abort drops the connection without saying that this end is finished.
func (c *Conn) Abort() { _ = c.conn.CloseWithError(codeAborted, "") }
