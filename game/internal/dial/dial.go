// Package dial makes one call: it resolves what a player typed, opens a socket
// to call from, connects and exchanges hellos. It keeps no state and never
// retries. Its functions wait for the network, so a session's loop must not call them.
package dial

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// Looking a name up gets resolveTime. A dial and the hellos after it get callTime.
const (
	resolveTime = 5 * time.Second
	callTime    = 8 * time.Second
)

// ErrUnreachable is wrapped by the error of a call that nobody answered.
var ErrUnreachable = errors.New("nobody answered")

// Locate reads an address, a [List] or an invite, and opens a socket to call it from.
func Locate(ctx context.Context, target string, key ed25519.PrivateKey) (*link.Endpoint, link.Invite, error) {
	ctx, cancel := context.WithTimeout(ctx, resolveTime)
	defer cancel()
	invite, err := resolve(ctx, target)
	if err != nil {
		return nil, invite, err
	}
	e, err := link.ListenUpTo(LocalAddress(invite.Addresses), key, lockstep.Protocol)
	return e, invite, err
}

// List writes one host's addresses as a target for Locate, with commas between them.
func List(addresses []netip.AddrPort) string {
	var texts []string
	for _, a := range addresses {
		texts = append(texts, a.String())
	}
	return strings.Join(texts, ",")
}

func resolve(ctx context.Context, target string) (link.Invite, error) {
	var list link.Invite
	for text := range strings.SplitSeq(target, ",") {
		address, err := netip.ParseAddrPort(strings.TrimSpace(text))
		if err != nil || address.Port() == 0 {
			return link.Resolve(ctx, target)
		}
		list.Addresses = append(list.Addresses, netip.AddrPortFrom(address.Addr().Unmap(), address.Port()))
	}
	if len(list.Addresses) > link.MaxAddresses {
		return link.Invite{}, fmt.Errorf("a list may have at most %d addresses", link.MaxAddresses)
	}
	return list, nil
}

// LocalAddress returns where to listen in order to call some addresses:
// nowhere but this machine, if that is where they all are.
func LocalAddress(to []netip.AddrPort) string {
	const anywhere = ":0"
	if len(to) == 0 {
		return anywhere
	}
	is4 := to[0].Addr().Is4()
	for _, a := range to {
		if !a.Addr().IsLoopback() || a.Addr().Is4() != is4 {
			return anywhere
		}
	}
	if is4 {
		return "127.0.0.1:0"
	}
	return "[::1]:0"
}

// Call dials an invite's addresses, says hello, and returns the answer.
func Call(ctx context.Context, e *link.Endpoint, to link.Invite, hello lockstep.Hello) (*link.Conn, lockstep.Hello, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	conn, err := connect(ctx, e, to, hello)
	if errors.Is(err, link.ErrWrongKey) {
		return nil, lockstep.Hello{}, err
	}
	if err != nil {
		return nil, lockstep.Hello{}, unreachable(to.Addresses)
	}
	keep := context.AfterFunc(ctx, conn.Abort)
	defer keep()
	hello.Secret, hello.Protocol = to.Secret, conn.Protocol()
	answer, err := exchange(conn, hello)
	if err != nil {
		conn.Hangup()
		return nil, lockstep.Hello{}, err
	}
	return conn, answer, nil
}

// connect settles on the newest protocol that both ends have, unless it is to resume a match, which keeps its own.
func connect(ctx context.Context, e *link.Endpoint, to link.Invite, hello lockstep.Hello) (*link.Conn, error) {
	if hello.Role == lockstep.Resuming {
		return e.DialProtocol(ctx, to.Addresses, to.Key, max(hello.Protocol, 1))
	}
	return e.DialAny(ctx, to.Addresses, to.Key)
}

var errSilent = errors.New("the other side answered but then fell silent; try again")

func exchange(conn *link.Conn, hello lockstep.Hello) (lockstep.Hello, error) {
	if err := conn.Write(hello.Encode()); err != nil {
		return lockstep.Hello{}, errSilent
	}
	answer, err := conn.Read(lockstep.MaxHelloSize)
	if err != nil {
		return lockstep.Hello{}, errSilent
	}
	reply, err := lockstep.ReadHello(answer)
	if err == nil && reply.Protocol != conn.Protocol() {
		err = errors.New("the other side answered in another protocol than the one it had chosen")
	}
	return reply, err
}

func unreachable(addresses []netip.AddrPort) error {
	return fmt.Errorf("%w at %s; check the address and that the host is waiting, or have the host open its port or allow punching",
		ErrUnreachable, strings.ReplaceAll(List(addresses), ",", ", "))
}
