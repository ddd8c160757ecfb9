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
)

// A dial and the hellos after it get dialTime. A caller gets helloTime to say who it is.
const (
	dialTime  = 8 * time.Second
	helloTime = 5 * time.Second
)

// errUnreachable is wrapped by the error of a host that did not answer.
var errUnreachable = errors.New("nobody answered")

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
		errUnreachable, strings.Join(tried, ", "))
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

// locate reads what the player typed, and opens a socket to call it from.
func locate(ctx context.Context, target string, player Player) (*link.Endpoint, link.Invite, error) {
	ctx, cancel := context.WithTimeout(ctx, helloTime)
	defer cancel()
	invite, err := link.Resolve(ctx, target)
	if err != nil {
		return nil, invite, err
	}
	e, err := link.Listen(callerAddress(invite.Addresses), player.Key)
	return e, invite, err
}
