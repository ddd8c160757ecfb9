package reach

import (
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
)

func loopbackSocket(t *testing.T) net.PacketConn {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came to pass that %s", what)
		}
	}
}

func expectPacket(t *testing.T, socket net.PacketConn, want string) {
	t.Helper()
	_ = socket.SetReadDeadline(time.Now().Add(time.Minute))
	buf := make([]byte, 1500)
	n, _, err := socket.ReadFrom(buf)
	if err != nil || string(buf[:n]) != want {
		t.Fatalf("read %q, %v; want %q", buf[:n], err, want)
	}
}

func TestAResumedPathHearsOnlyItsPeer(t *testing.T) {
	old, peer, stranger := loopbackSocket(t), loopbackSocket(t), loopbackSocket(t)
	route := Route{Local: addrPort(old.LocalAddr()), Peer: addrPort(peer.LocalAddr())}
	if _, err := Resume(route, Servers{}); err == nil || !strings.Contains(err.Error(), "cannot be opened") {
		t.Errorf("a port in use gave %v", err)
	}
	if _, err := Resume(Route{Peer: route.Peer, Relayed: true}, Servers{}); err == nil || !strings.Contains(err.Error(), "ended with the last process") {
		t.Errorf("a relay over TCP gave %v", err)
	}
	_ = old.Close()
	path, err := Resume(route, Servers{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = path.Close() }()
	_, _ = stranger.WriteTo([]byte("stranger"), old.LocalAddr())
	_, _ = peer.WriteTo([]byte("peer"), old.LocalAddr())
	expectPacket(t, path, "peer")
}

func TestAnAllocationIsTakenOverRefreshedAndGivenBack(t *testing.T) {
	logs := &logging.DefaultLoggerFactory{Writer: io.Discard}
	serverSocket, old, peer := loopbackSocket(t), loopbackSocket(t), loopbackSocket(t)
	var permitted atomic.Bool
	server, err := turn.NewServer(turn.ServerConfig{
		Realm: "test", LoggerFactory: logs,
		AuthHandler: func(r *turn.RequestAttributes) (string, []byte, bool) {
			return r.Username, turn.GenerateAuthKey("friends", "test", "secret"), true
		},
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn:            serverSocket,
			RelayAddressGenerator: &turn.RelayAddressGeneratorStatic{RelayAddress: net.IPv4(127, 0, 0, 1), Address: "127.0.0.1"},
			PermissionHandler: func(net.Addr, net.IP) bool {
				permitted.Store(true)
				return true
			},
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()

	// The first process allocates and dies with no permission for the peer, so
	// packets pass only if the second one's signed requests are accepted.
	client, err := turn.NewClient(&turn.ClientConfig{Conn: old, TURNServerAddr: serverSocket.LocalAddr().String(), Username: "friends", Password: "secret", LoggerFactory: logs})
	if err := errors.Join(err, client.Listen()); err != nil {
		t.Fatal(err)
	}
	relay, err := client.Allocate()
	if err := errors.Join(err, old.Close()); err != nil {
		t.Fatal(err)
	}
	route := Route{Local: addrPort(old.LocalAddr()), Server: addrPort(serverSocket.LocalAddr()), Peer: addrPort(peer.LocalAddr())}
	path, err := Resume(route, Servers{TURNUser: "friends", TURNPassword: "secret"})
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		for !permitted.Load() && t.Context().Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		_, _ = path.WriteTo([]byte("out"), nil)
		buf := make([]byte, 100)
		n, _, _ := peer.ReadFrom(buf)
		_, _ = peer.WriteTo(append(buf[:n], " and back"...), relay.LocalAddr())
	}()
	expectPacket(t, path, "out and back")
	_ = path.Close()
	await(t, "the allocation was given back", func() bool { return server.AllocationCount() == 0 })
}

func FuzzRelayedPacket(f *testing.F) {
	f.Add([]byte("\x40\x00\x00\x02hi"))
	f.Add([]byte("\x40\x00\xff\xffhi"))
	f.Add([]byte("\x00\x17\x00\x08\x21\x12\xa4\x42twelve bytes\x00\x13\x00\x02hi\x00\x00"))
	f.Fuzz(func(t *testing.T, packet []byte) {
		a := &allocation{}
		a.challenge.Store(&challenge{}) // so that it sends nothing
		if payload, ok := a.unwrap(packet); ok && !strings.Contains(string(packet), string(payload)) {
			t.Errorf("%x gave %x", packet, payload)
		}
	})
}
