package link

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/quic-go/quic-go"
)

// DefaultPort is the UDP port of a host that names none.
const DefaultPort = 47320

// An endpoint holds at most maxConnections, half-open ones included. Beyond
// busyConnections a caller must first prove that it owns its address.
const (
	maxConnections  = 256
	busyConnections = 96
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:      true,
		HandshakeIdleTimeout: 8 * time.Second,
		MaxIdleTimeout:       15 * time.Second,
		KeepAlivePeriod:      time.Second,
		// The default size does not fit tunnels with an MTU of 1280.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,
		MaxIncomingStreams:      1,
		MaxIncomingUniStreams:   -1,
		// These bound what a stranger can make a connection hold.
		InitialStreamReceiveWindow:     64 << 10,
		MaxStreamReceiveWindow:         256 << 10,
		InitialConnectionReceiveWindow: 64 << 10,
		MaxConnectionReceiveWindow:     256 << 10,
	}
}

// Endpoint is one UDP socket that both accepts and dials, so that either side
// of a match can find the other again.
type Endpoint struct {
	socket      *countingSocket
	transport   *quic.Transport
	listener    *quic.Listener
	identity    identity
	connections atomic.Int32
}

// Listen opens an endpoint on an address such as ":47320".
func Listen(address string, key ed25519.PrivateKey) (*Endpoint, error) {
	host, port, err := splitAddress(address, true)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenPacket("udp", net.JoinHostPort(host, fmt.Sprint(port)))
	if err != nil {
		return nil, listenError(address, port, err)
	}
	return Over(socket, key)
}

func listenError(address string, port uint16, err error) error {
	if cause := new(os.SyscallError); errors.As(err, &cause) {
		const windowsInUse = syscall.Errno(10048)
		if errors.Is(cause, syscall.EADDRINUSE) || errors.Is(cause, windowsInUse) {
			return fmt.Errorf("UDP port %d is already in use; close the other game or choose another port", port)
		}
		err = cause.Err
	}
	return fmt.Errorf("cannot listen on %.80q (%w); give an address of this machine, or only a port such as :%d", address, err, DefaultPort)
}

// Over opens an endpoint on a socket that is already set up, and takes it over.
func Over(socket net.PacketConn, key ed25519.PrivateKey) (*Endpoint, error) {
	// A match needs a few kilobytes a second, so small buffers are no concern of the player's.
	err := os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	e := &Endpoint{socket: &countingSocket{PacketConn: socket}}
	e.transport = &quic.Transport{
		Conn:                e.socket,
		ConnContext:         e.admit,
		VerifySourceAddress: func(net.Addr) bool { return e.connections.Load() >= busyConnections },
	}
	if err == nil {
		e.identity, err = newIdentity(key)
	}
	if err == nil {
		e.listener, err = e.transport.Listen(e.identity.config(nil), quicConfig())
	}
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return e, nil
}

func (e *Endpoint) admit(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if e.connections.Add(1) > maxConnections {
		e.connections.Add(-1)
		return nil, errors.New("too many connections")
	}
	context.AfterFunc(ctx, func() { e.connections.Add(-1) })
	return ctx, nil
}

// Addr returns the address that the endpoint listens on.
func (e *Endpoint) Addr() netip.AddrPort { return addrPort(e.socket.LocalAddr()) }

func addrPort(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String())
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

// SentBytes returns all the UDP payload that the endpoint has sent.
func (e *Endpoint) SentBytes() int64 { return e.socket.sent.Load() }

// Accept waits for a caller. It fails only when the context or the endpoint ends.
func (e *Endpoint) Accept(ctx context.Context) (*Conn, error) {
	conn, err := e.listener.Accept(ctx)
	if err != nil {
		return nil, err
	}
	return newConn(e, conn, conn.AcceptStream), nil
}

// ErrWrongKey is the error of dialling an address where another key answers.
var ErrWrongKey = errors.New("someone other than the invite's host answered at that address; ask for a fresh invite")

// dial calls an address. If pin is not nil, only that key is accepted there.
func (e *Endpoint) dial(ctx context.Context, to netip.AddrPort, pin ed25519.PublicKey) (*Conn, error) {
	conn, err := e.transport.Dial(ctx, net.UDPAddrFromAddrPort(to), e.identity.config(pin), quicConfig())
	if errors.Is(err, ErrWrongKey) {
		return nil, ErrWrongKey
	} else if err != nil {
		return nil, err
	}
	return newConn(e, conn, conn.OpenStreamSync), nil
}

// DialAny calls all the addresses together and returns the first that answers.
func (e *Endpoint) DialAny(ctx context.Context, addresses []netip.AddrPort, pin ed25519.PublicKey) (*Conn, error) {
	type attempt struct {
		conn *Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	for _, to := range addresses {
		go func() {
			conn, err := e.dial(ctx, to, pin)
			attempts <- attempt{conn, err}
		}()
	}
	var first *Conn
	failure := errors.New("there is no address to try")
	for range addresses {
		switch a := <-attempts; {
		case a.err == nil && first == nil:
			first = a.conn
			cancel()
		case a.err == nil:
			a.conn.Abort()
		default:
			// The last to fail is a silence, if there was one. On another network
			// a stranger may well hold one of the host's private addresses.
			failure = a.err
		}
	}
	if first == nil {
		return nil, failure
	}
	return first, nil
}

// Close drops every connection and frees the port.
func (e *Endpoint) Close() error { return errors.Join(e.transport.Close(), e.socket.Close()) }

// countingSocket counts what is sent, and treats a failure to send as a lost
// packet: while a laptop changes networks every write fails, and quic-go would
// end the connection at the first.
type countingSocket struct {
	net.PacketConn
	sent atomic.Int64
}

func (s *countingSocket) WriteTo(p []byte, to net.Addr) (int, error) {
	n, err := s.PacketConn.WriteTo(p, to)
	if s.sent.Add(int64(max(n, 0))); errors.Is(err, net.ErrClosed) {
		return n, err
	}
	return len(p), nil
}
