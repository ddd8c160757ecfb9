package reach

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/pion/ice/v4"
)

// Path is a way to one peer, as a socket for QUIC to run over.
type Path struct {
	conn  *ice.Conn
	punch *Punch
}

// PathPeer stands for the other end of a Path, whose real address ICE may change.
var PathPeer = netip.MustParseAddrPort("127.0.0.1:1")

// Relayed reports whether packets pass through a TURN server.
func (p *Path) Relayed() bool {
	pair, err := p.punch.agent.GetSelectedCandidatePair()
	return err == nil && pair != nil && (pair.Local.Type() == ice.CandidateTypeRelay || pair.Remote.Type() == ice.CandidateTypeRelay)
}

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
func (p *Path) Close() error {
	p.punch.Close()
	return nil
}
