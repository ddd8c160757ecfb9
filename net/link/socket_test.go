package link

import (
	"errors"
	"net"
	"testing"
)

func TestAFailedWriteIsALostPacketUntilTheSocketCloses(t *testing.T) {
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	var sent sentCounter
	socket := sent.wrap(udp).(countedUDPSocket)
	itself := udp.LocalAddr().(*net.UDPAddr)
	for _, packet := range [][]byte{make([]byte, 10), make([]byte, 1<<16)} { // no UDP packet holds the second
		n, _, err := socket.WriteMsgUDP(packet, nil, itself)
		plainN, plainErr := socket.WriteTo(packet, itself)
		if n != len(packet) || plainN != len(packet) || err != nil || plainErr != nil {
			t.Errorf("%d bytes gave %d, %v and %d, %v", len(packet), n, err, plainN, plainErr)
		}
	}
	if got := sent.bytes.Load(); got != 20 {
		t.Errorf("%d bytes were counted", got)
	}
	_ = udp.Close()
	if _, _, err := socket.WriteMsgUDP([]byte{1}, nil, itself); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a closed socket gave %v", err)
	}
}
