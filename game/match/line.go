package match

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/reach"
)

// A dial and the hellos after it get dialTime. A caller gets helloTime to say who it is.
const (
	dialTime  = 8 * time.Second
	helloTime = 5 * time.Second
)

// ErrUnreachable is wrapped by the error of a host that did not answer.
var ErrUnreachable = errors.New("nobody answered")

// call dials an invite's addresses and exchanges hellos.
func call(ctx context.Context, e *link.Endpoint, to link.Invite, hello lockstep.Hello) (*link.Conn, lockstep.Hello, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTime)
	defer cancel()
	conn, err := e.DialAny(ctx, to.Addresses, to.Key)
	if errors.Is(err, link.ErrWrongKey) {
		return nil, hello, err
	} else if err != nil {
		return nil, hello, unreachable(to.Addresses)
	}
	defer context.AfterFunc(ctx, conn.Abort)()
	hello.Secret = to.Secret
	var answer []byte
	if err = conn.Write(hello.Encode()); err == nil {
		answer, err = conn.Read(lockstep.MaxHelloSize)
	}
	if err != nil {
		err = errors.New("the other side answered but then fell silent; try again")
	} else if hello, err = lockstep.ReadHello(answer); err == nil {
		return conn, hello, nil
	}
	conn.Hangup()
	return nil, hello, err
}

func unreachable(addresses []netip.AddrPort) error {
	var tried []string
	for _, a := range addresses {
		tried = append(tried, a.String())
	}
	return fmt.Errorf("%w at %s; check the address and that the host is waiting, or have the host open its port or allow punching",
		ErrUnreachable, strings.Join(tried, ", "))
}

// callerAddress returns where to listen in order to call some addresses:
// nowhere but this machine, if that is where they all are.
func callerAddress(to []netip.AddrPort) string {
	if len(to) > 0 && !slices.ContainsFunc(to, func(a netip.AddrPort) bool { return !a.Addr().IsLoopback() || a.Addr().Is4() != to[0].Addr().Is4() }) {
		if to[0].Addr().Is4() {
			return "127.0.0.1:0"
		}
		return "[::1]:0"
	}
	return ":0"
}

// describePath names the way to a peer that was reached directly.
func describePath(peer netip.Addr) string {
	switch {
	case peer.IsLoopback():
		return "this machine"
	case !reach.IsPublic(peer):
		return "local network or VPN"
	case peer.Is6():
		return "direct, over IPv6"
	}
	return "direct, over the internet"
}

// line is a connection to the other player. Its goroutines do all the waiting,
// so the session's never blocks on the network.
type line struct {
	conn *link.Conn
	out  chan []byte
}

// lineBacklog is far more stream messages than a match can have unanswered.
const lineBacklog = 1024

// newLine starts a line. It calls receive for each packet and then lost, once,
// from its own goroutines.
func newLine(conn *link.Conn, receive func(*line, lockstep.Packet), lost func(*line, error)) *line {
	l := &line{conn, make(chan []byte, lineBacklog)}
	go func() {
		for data := range l.out {
			if conn.Write(data) != nil {
				break
			}
		}
		conn.Close()
	}()
	go func() {
		for data, err := conn.ReadDatagram(); err == nil; data, err = conn.ReadDatagram() {
			receive(l, lockstep.Packet{Data: data, Datagram: true})
		}
	}()
	go func() {
		data, err := conn.Read(lockstep.MaxMessageSize)
		for ; err == nil; data, err = conn.Read(lockstep.MaxMessageSize) {
			receive(l, lockstep.Packet{Data: data})
		}
		if errors.Is(err, link.ErrClosed) {
			conn.Hangup()
		}
		conn.Abort()
		lost(l, err)
	}()
	return l
}

func (l *line) send(p lockstep.Packet) {
	if p.Datagram {
		l.conn.SendDatagram(p.Data)
		return
	}
	select {
	case l.out <- p.Data:
	default:
		go l.conn.Abort()
	}
}

// finish closes the line once all that is queued has been sent.
func (l *line) finish() { close(l.out) }

// drop abandons the line without suggesting that this side is leaving.
func (l *line) drop() {
	go func() {
		l.conn.Abort()
		close(l.out)
	}()
}
