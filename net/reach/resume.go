package reach

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
)

// Route is the two ends of a [Path]. It holds no password.
type Route struct {
	Local   netip.AddrPort // this side's UDP socket; zero if its relay is reached over TCP
	Server  netip.AddrPort // this side's relay, if packets pass through it
	Peer    netip.AddrPort // the other side's router or relay
	Relayed bool           // by either side's relay
}

// Resume takes up the path of a process that has died, by opening the same port.
//
// There is nothing to negotiate. The other side goes on sending along the path,
// which keeps the routers' ports open, and a relay knows its client only by
// address. If a router has meanwhile given the port away, the path stays silent.
func Resume(route Route, servers Servers) (*Path, error) {
	if !route.Local.IsValid() || !route.Peer.IsValid() {
		return nil, errors.New("the connection to the relay ended with the last process")
	}
	network := "udp6"
	if route.Local.Addr().Is4() {
		network = "udp4"
	}
	socket, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(route.Local))
	if err != nil {
		return nil, fmt.Errorf("the last process's port cannot be opened: %w", err)
	}
	if route.Server.IsValid() {
		return &Path{resumeAllocation(udpCarrier{socket, route.Server, route}, servers)}, nil
	}
	return &Path{udpCarrier{socket, route.Peer, route}}, nil
}

// udpCarrier exchanges packets with one address. The socket is not connected,
// since a connected one fails its reads while nobody listens at the other end.
type udpCarrier struct {
	*net.UDPConn
	nextHop netip.AddrPort
	ends    Route
}

func (c udpCarrier) route() Route { return c.ends }

func (c udpCarrier) Write(packet []byte) (int, error) { return c.WriteToUDPAddrPort(packet, c.nextHop) }

func (c udpCarrier) Read(buf []byte) (int, error) {
	for {
		n, from, err := c.ReadFromUDPAddrPort(buf)
		if err != nil || from == c.nextHop {
			return n, err
		}
	}
}
