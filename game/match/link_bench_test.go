package match

import (
	"fmt"
	"testing"
	"time"

	"bridgehead/net/lockstep"
)

// BenchmarkLink plays one whole match in real time over real QUIC for each
// link, and reports how it felt. Run it with -benchtime 1x.
func BenchmarkLink(b *testing.B) {
	for _, c := range []struct {
		mode              string
		roundTrip, jitter time.Duration
		loss              float64
		spectators        int
	}{
		{"standard", 150 * time.Millisecond, 30 * time.Millisecond, 0.05, 0},
		{"horde", 150 * time.Millisecond, 30 * time.Millisecond, 0.05, 0},
		{"standard", 300 * time.Millisecond, 30 * time.Millisecond, 0.2, 0},
		{"rush", 150 * time.Millisecond, 30 * time.Millisecond, 0.05, 32},
	} {
		b.Run(fmt.Sprintf("%s_%v_%.0f%%_%dwatching", c.mode, c.roundTrip, 100*c.loss, c.spectators), func(b *testing.B) {
			for b.Loop() {
				h := host(b, Doors{}, termsFor(b, c.mode, 1), botPlayer("Ash"), headless(b))
				address := h.Status().Reach.Address
				var watchers []*Session
				for i := range c.spectators {
					if i == 0 { // one that never reads
						intruder(b, endpoint(b), address, lockstep.Hello{Role: lockstep.Watching}.Encode())
					} else {
						watchers = append(watchers, Spectate(address, "", Options{Headless: true}))
					}
				}
				w := newWire(b, address, c.roundTrip, c.jitter, c.loss)
				g := join(b, w.address(), botPlayer("Birch"), headless(b)).end()
				expectAgreed(b, h.end(), g)
				for _, watcher := range watchers {
					expectAgreed(b, g, watcher.end())
				}
				b.ReportMetric(float64(g.Delay), "delay-ticks")
				b.ReportMetric(float64(max(g.Result.FrozenMs, h.end().Result.FrozenMs)), "frozen-ms")
				b.ReportMetric(float64(g.Result.Ticks), "ticks")
				w.change(func() { b.ReportMetric(float64(max(w.bytes[0], w.bytes[1]))/b.Elapsed().Seconds(), "B/s") })
			}
		})
	}
}

// BenchmarkSlowLink plays a whole match in real time over a link that turns
// slow after the lobby. Run it with -benchtime 1x -timeout 30m.
func BenchmarkSlowLink(b *testing.B) {
	for b.Loop() {
		result := slowLinkMatch(b, termsFor(b, "standard", 1)).Result
		b.ReportMetric(float64(result.FrozenMs), "frozen-ms")
		b.ReportMetric(float64(result.Ticks), "ticks")
	}
}
