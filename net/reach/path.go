package reach

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"time"
)

// Path is a way to one peer, as a socket for QUIC to run over.
type Path struct{ conn carrier }

// carrier moves the packets of a Path.
type carrier interface {
	net.Conn
	route() Route
}

// PathPeer stands for the other end of a Path, whose real address ICE may change.
var PathPeer = netip.MustParseAddrPort("127.0.0.1:1")

// Relayed reports whether packets pass through a TURN server.
func (p *Path) Relayed() bool { return p.Route().Relayed }

// Route returns what [Resume] needs to take the path up in another process.
func (p *Path) Route() Route { return p.conn.route() }

// ReadFrom implements net.PacketConn.
func (p *Path) ReadFrom(b []byte) (int, net.Addr, error) {
	n, err := p.conn.Read(b)
	for errors.Is(err, io.ErrShortBuffer) {
		n, err = p.conn.Read(b) // no QUIC packet is that large
	}
	return n, net.UDPAddrFromAddrPort(PathPeer), err
}

// WriteTo implements net.PacketConn. Every packet goes to the one peer.
func (p *Path) WriteTo(b []byte, _ net.Addr) (int, error) { return p.conn.Write(b) }

// LocalAddr implements net.PacketConn.
func (p *Path) LocalAddr() net.Addr { return p.conn.LocalAddr() }

// SetDeadline implements net.PacketConn.
func (p *Path) SetDeadline(t time.Time) error { return p.conn.SetDeadline(t) }

// SetReadDeadline implements net.PacketConn.
func (p *Path) SetReadDeadline(t time.Time) error { return p.conn.SetReadDeadline(t) }

// SetWriteDeadline implements net.PacketConn.
func (p *Path) SetWriteDeadline(t time.Time) error { return p.conn.SetWriteDeadline(t) }

// Close implements net.PacketConn.
func (p *Path) Close() error { return p.conn.Close() }
