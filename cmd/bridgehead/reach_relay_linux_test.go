package main

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
	"golang.org/x/sys/unix"
)

// openInside opens a socket in a machine's namespace, for the test itself to use.
func openInside[Socket io.Closer](m *machine, open func() (Socket, error)) (socket Socket) {
	m.t.Helper()
	namespace, err := os.Open("/run/netns/" + m.prefix[3])
	if err != nil {
		m.t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread() // never unlocked, so that the thread ends with this goroutine
		err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET)
		if err == nil {
			socket, err = open()
		}
	}()
	<-done
	if err := errors.Join(err, namespace.Close()); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func (m *machine) listenUDP(address string) net.PacketConn {
	return openInside(m, func() (net.PacketConn, error) { return net.ListenPacket("udp4", address) })
}

const relayAddr = serverAddr + ":3478"

func relayClient(t *testing.T, socket net.PacketConn, password string, family turn.RequestedAddressFamily) *turn.Client {
	client, err := turn.NewClient(&turn.ClientConfig{
		Conn: socket, TURNServerAddr: relayAddr, Username: "friends", Password: password, RequestedAddressFamily: family,
		LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := client.Listen(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// relaysForAnyone asks for an allocation with no user or password.
func relaysForAnyone(t *testing.T, from *machine) bool {
	udp := stun.RawAttribute{Type: stun.AttrRequestedTransport, Value: []byte{unix.IPPROTO_UDP, 0, 0, 0}}
	request := stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodAllocate, stun.ClassRequest), udp)
	client := relayClient(t, from.listenUDP(":0"), "", 0)
	answer, err := client.PerformTransaction(request, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(relayAddr)), false)
	if err != nil {
		t.Fatal(err)
	}
	return answer.Msg.Type.Class == stun.ClassSuccessResponse
}

func relayAndVisitor(t *testing.T, steps string) (server, visitor *machine) {
	wan := newSwitch(t)
	server = isolated(t).plug(wan, "eth0", serverAddr+"/24")
	server.sh("ip addr add 2001:db8::100/64 dev eth0 nodad")
	server.followRelaySteps(steps)
	return server, isolated(t).plug(wan, "eth0", internet+"1/24")
}

func TestThePackageAloneIsAnOpenRelay(t *testing.T) {
	t.Parallel()
	if _, visitor := relayAndVisitor(t, "apt install coturn"); !relaysForAnyone(t, visitor) {
		t.Error("the manual's warning is out of date, or the test cannot tell an open relay")
	}
}

func TestTheManualsRelayServesOnlyFriendsAndOnlyTheInternet(t *testing.T) {
	t.Parallel()
	server, visitor := relayAndVisitor(t, relaySteps(t))
	if relaysForAnyone(t, visitor) {
		t.Fatal("it relays for anyone")
	}
	if _, err := relayClient(t, visitor.listenUDP(":0"), "wrong", 0).Allocate(); err == nil {
		t.Error("it takes a wrong password")
	}
	if commands := server.sh("for pid in $(ip netns pids " + server.prefix[3] + "); do cat /proc/$pid/cmdline || true; done"); strings.Contains(commands, relayPassword) || !strings.Contains(commands, "turnserver") {
		t.Errorf("the server's command lines are %q", commands)
	}

	// Asking for leave to send to an address sends nothing to it.
	for family, peers := range map[turn.RequestedAddressFamily]struct{ public, private string }{
		turn.RequestedAddressFamilyIPv4: {internet + "1", "10.1.2.3 100.64.2.3 127.0.0.1 169.254.2.3 172.17.2.3 192.168.2.3 239.1.2.3"},
		turn.RequestedAddressFamilyIPv6: {"2001:db8::1", "::1 fd00::3 fe80::3"},
	} {
		friend := relayClient(t, visitor.listenUDP(":0"), relayPassword, family)
		if _, err := friend.Allocate(); err != nil {
			t.Fatalf("it refuses a friend: %v", err)
		}
		permit := func(ip string) error { return friend.CreatePermission(&net.UDPAddr{IP: net.ParseIP(ip), Port: 9}) }
		if err := permit(peers.public); err != nil {
			t.Errorf("it refuses the public address %s: %v", peers.public, err)
		}
		for _, ip := range strings.Fields(peers.private) {
			if err := permit(ip); err == nil || !strings.Contains(err.Error(), "403") {
				t.Errorf("asking to reach %s gave %v", ip, err)
			}
		}
	}

	stream := openInside(visitor, func() (net.Conn, error) { return net.Dial("tcp", relayAddr) })
	if _, err := relayClient(t, turn.NewSTUNConn(stream), relayPassword, 0).AllocateTCP(); err == nil || !strings.Contains(err.Error(), "442") {
		t.Errorf("asking to relay TCP gave %v", err)
	}

	var refusal error
	for allocations := 0; refusal == nil && allocations < 100; allocations++ {
		_, refusal = relayClient(t, visitor.listenUDP(":0"), relayPassword, 0).Allocate()
	}
	if refusal == nil || !strings.Contains(refusal.Error(), "486") {
		t.Errorf("asking for 100 allocations gave %v", refusal)
	}
}
