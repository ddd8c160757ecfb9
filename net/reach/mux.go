package reach

import (
	"net"
	"sync/atomic"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/stun/v4"
)

// punchMux is the socket whose outside address is asked of the servers, as one ICE agent uses it.
type punchMux struct {
	*ice.UniversalUDPMuxDefault
	socket *gatedSocket
}

func newPunchMux(conn net.PacketConn, log logging.LeveledLogger) punchMux {
	socket := &gatedSocket{PacketConn: conn}
	return punchMux{ice.NewUniversalUDPMuxDefault(ice.UniversalUDPMuxParams{UDPConn: socket, Logger: log}), socket}
}

// GetConnForURL files the socket under the agent's name alone. The library adds
// the server's URL, but looks up a packet from an unknown port without it, and
// so would drop all that comes through a port-changing router.
func (m punchMux) GetConnForURL(user, _ string, local net.Addr) (net.PacketConn, error) {
	return m.GetConn(user, local)
}

// GetListenAddresses names the socket once. The library names it for each
// interface, and would send every check that many times.
func (m punchMux) GetListenAddresses() []net.Addr { return []net.Addr{m.LocalAddr()} }

// gatedSocket lets in only the servers' answers until it is opened. A guest's
// checks can reach a host minutes before its reply code does. The library would
// queue them all, and then be too busy with them to see the fresh ones in time.
type gatedSocket struct {
	net.PacketConn
	open atomic.Bool
}

func (s *gatedSocket) ReadFrom(buf []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.PacketConn.ReadFrom(buf)
		if err != nil || s.open.Load() || isBindingSuccess(buf[:n]) {
			return n, from, err
		}
	}
}

func isBindingSuccess(packet []byte) bool {
	message := &stun.Message{Raw: packet}
	return message.Decode() == nil && message.Type == stun.BindingSuccess
}
