package link

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net"
	"net/netip"

	"github.com/quic-go/quic-go"
)

// ErrWrongKey is the error of dialling an address where another key answers.
var ErrWrongKey = errors.New("someone other than the invite's host answered at that address; ask for a fresh invite")

var errNoCommonProtocol = errors.New("the other side does not offer the protocol that was asked for")

// DialAny calls all the addresses together and returns the first that answers.
// If pin is not nil, only that key is accepted. It offers all of the endpoint's protocols.
func (e *Endpoint) DialAny(ctx context.Context, addresses []netip.AddrPort, pin ed25519.PublicKey) (*Conn, error) {
	return e.dialAny(ctx, addresses, pin, e.names)
}

// DialProtocol is like [Endpoint.DialAny], but offers only the given protocol.
// It is for going on with a match, which must keep the protocol that it began in.
func (e *Endpoint) DialProtocol(ctx context.Context, addresses []netip.AddrPort, pin ed25519.PublicKey, protocol int) (*Conn, error) {
	names, err := namesUpTo(protocol)
	if err != nil {
		return nil, err
	}
	return e.dialAny(ctx, addresses, pin, names[:1])
}

func (e *Endpoint) dialAny(ctx context.Context, addresses []netip.AddrPort, pin ed25519.PublicKey, names []string) (*Conn, error) {
	type attempt struct {
		conn *Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	for _, to := range addresses {
		go func() {
			conn, err := e.dialOffering(ctx, to, pin, names)
			attempts <- attempt{conn, err}
		}()
	}
	var first *Conn
	failure := errors.New("there is no address to try")
	for range addresses {
		a := <-attempts
		switch {
		case a.err == nil && first == nil:
			first = a.conn
			cancel()
		case a.err == nil:
			a.conn.Abort()
		default:
			// The last error is reported, so a timeout wins over a wrong key. On another
			// network a stranger may well hold one of the host's private addresses.
			failure = a.err
		}
	}
	if first == nil {
		return nil, failure
	}
	return first, nil
}

func (e *Endpoint) dialOffering(ctx context.Context, to netip.AddrPort, pin ed25519.PublicKey, names []string) (*Conn, error) {
	// QUIC reports TLS alert n as error 0x100 + n, and alert 120 is no_application_protocol.
	const noApplicationProtocol = quic.TransportErrorCode(0x100 + 120)
	conn, err := e.transport.Dial(ctx, net.UDPAddrFromAddrPort(to), e.identity.config(pin, names), quicConfig())
	refusal, refused := errors.AsType[*quic.TransportError](err)
	switch {
	case errors.Is(err, ErrWrongKey):
		return nil, ErrWrongKey
	case refused && refusal.ErrorCode == noApplicationProtocol:
		return nil, errNoCommonProtocol
	case err != nil:
		return nil, err
	}
	return newConn(e, conn, conn.OpenStreamSync), nil
}
