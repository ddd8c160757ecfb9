package match

import (
	"time"

	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// stopwatch is a match clock that answers to no peer.
type stopwatch struct {
	clock  time.Duration
	last   time.Time
	speed  float64
	paused bool
}

// maxLapse is the most real time that one reading counts, so that a machine
// that has slept does not find its match over.
const maxLapse = 250 * time.Millisecond

func (w *stopwatch) rate() float64 {
	if w.paused {
		return 0
	}
	return w.speed
}

// read moves the clock on, and returns the tick that is due and the real time until the next.
func (w *stopwatch) read(now time.Time) (due sim.Tick, wake time.Duration) {
	if !w.last.IsZero() {
		w.clock += time.Duration(float64(min(now.Sub(w.last), maxLapse)) * w.rate())
	}
	w.last, wake = now, idleWake
	if w.rate() > 0 {
		const tick = lockstep.TickTime
		wake = time.Duration(float64(tick-(w.clock%tick+tick)%tick) / w.speed)
	}
	return sim.Tick(max(w.clock, 0) / lockstep.TickTime), wake
}

func (w *stopwatch) set(tick sim.Tick) { w.clock = time.Duration(tick) * lockstep.TickTime }
