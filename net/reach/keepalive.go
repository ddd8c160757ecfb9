package reach

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5"
)

// Routers forget a silent port after as little as 20 s, and people take minutes to pass a code.
const keepaliveEvery = 10 * time.Second

// keepaliveNet is the network as ICE sees it. The sockets that ICE opens with
// ListenPacket are those for TURN, which would otherwise be silent for minutes.
// Until ctx ends, each keeps its port on the router open.
type keepaliveNet struct {
	transport.Net
	ctx context.Context

	mu      sync.Mutex
	sockets []*keepaliveSocket
}

func (n *keepaliveNet) ListenPacket(network, address string) (net.PacketConn, error) {
	conn, err := n.Net.ListenPacket(network, address)
	if err != nil {
		return nil, err
	}
	socket := &keepaliveSocket{PacketConn: conn}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.sockets = append(n.sockets, socket)
	go socket.keepAlive(n.ctx)
	return socket, nil
}

// relaySocket returns the address of the UDP socket behind a relayed candidate,
// and that of its server. Both are zero for a relay that is reached over TCP.
func (n *keepaliveNet) relaySocket(base *ice.CandidateRelatedAddress) (local, server netip.AddrPort) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, socket := range n.sockets {
		bound, to := addrPort(socket.LocalAddr()), socket.server.Load()
		if base != nil && to != nil && base.Address == bound.Addr().String() && base.Port == int(bound.Port()) {
			return bound, addrPort(*to)
		}
	}
	return netip.AddrPort{}, netip.AddrPort{}
}

// keepaliveSocket remembers the first address that it sends to, which is a STUN or TURN server's.
type keepaliveSocket struct {
	net.PacketConn
	server atomic.Pointer[net.Addr]
}

func (s *keepaliveSocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	s.server.CompareAndSwap(nil, &to)
	return s.PacketConn.WriteTo(packet, to)
}

func (s *keepaliveSocket) keepAlive(ctx context.Context) {
	for sleep(ctx, keepaliveEvery) {
		if server := s.server.Load(); server != nil {
			indication := stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodBinding, stun.ClassIndication))
			_, _ = s.PacketConn.WriteTo(indication.Raw, *server) // one that fails is one that was lost
		}
	}
}

// sleep waits for a time, and reports whether it passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func addrPort(addr net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(addr.String())
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}
