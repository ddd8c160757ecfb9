package match

import (
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"
)

// wire is a link on loopback that delays and loses packets. A guest dials its
// front; it reaches the host from its back.
type wire struct {
	t           testing.TB
	mu          sync.Mutex
	random      *rand.Rand
	front, back *net.UDPConn
	guest, host net.Addr
	roundTrip   time.Duration
	jitter      time.Duration // each trip is up to this much longer or shorter
	loss        float64
	bytes       [2]int // toward the host, toward the guest
}

func newWire(t testing.TB, host string, roundTrip, jitter time.Duration, loss float64) *wire {
	to, err := net.ResolveUDPAddr("udp", host)
	if err != nil {
		t.Fatal(err)
	}
	w := &wire{t: t, random: rand.New(rand.NewPCG(1, 2)), host: to, roundTrip: roundTrip, jitter: jitter, loss: loss}
	w.move(&w.front)
	w.move(&w.back)
	return w
}

func (w *wire) address() string { return w.front.LocalAddr().String() }

func (w *wire) change(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
}

// move gives one end of the wire a new port. Moving the front changes the
// host's address as the guest sees it, and moving the back the guest's.
func (w *wire) move(end **net.UDPConn) {
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { _ = socket.Close() })
	w.change(func() {
		if *end != nil {
			_ = (*end).Close()
		}
		*end = socket
	})
	go func() {
		for {
			buf := make([]byte, 1500)
			n, from, err := socket.ReadFrom(buf)
			if err != nil {
				return
			}
			w.change(func() { w.carry(buf[:n], from, end == &w.front) })
		}
	}()
}

func (w *wire) carry(packet []byte, from net.Addr, towardHost bool) {
	out, to, direction := w.front, w.guest, 1
	if towardHost {
		w.guest, out, to, direction = from, w.back, w.host, 0
	}
	w.bytes[direction] += len(packet)
	if delay := w.roundTrip/2 + time.Duration((2*w.random.Float64()-1)*float64(w.jitter)); w.random.Float64() >= w.loss && to != nil {
		time.AfterFunc(delay, func() { _, _ = out.WriteTo(packet, to) })
	}
}
