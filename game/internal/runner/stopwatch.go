package runner

import (
	"time"

	"bridgehead/game/internal/background"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// Stopwatch is a match clock that answers to no peer.
type Stopwatch struct {
	Clock  time.Duration // match time; negative in the countdown
	Speed  float64
	Paused bool

	lastRead time.Time
}

// maxLapse is the most real time that one reading counts, so that a machine
// that has slept does not find its match over.
const maxLapse = 250 * time.Millisecond

// Rate returns how many times faster than life the clock is running.
func (w *Stopwatch) Rate() float64 {
	if w.Paused {
		return 0
	}
	return w.Speed
}

// Read moves the clock on, and returns the tick that is due and the real time until the next.
func (w *Stopwatch) Read(now time.Time) (due sim.Tick, wake time.Duration) {
	if !w.lastRead.IsZero() {
		lapse := min(now.Sub(w.lastRead), maxLapse)
		w.Clock += time.Duration(float64(lapse) * w.Rate())
	}
	w.lastRead = now
	due = sim.Tick(max(w.Clock, 0) / lockstep.TickTime)
	if w.Rate() <= 0 {
		return due, background.IdleWake
	}
	const tick = lockstep.TickTime
	intoTick := (w.Clock%tick + tick) % tick
	return due, time.Duration(float64(tick-intoTick) / w.Speed)
}

// Set moves the clock to the start of a tick.
func (w *Stopwatch) Set(tick sim.Tick) { w.Clock = time.Duration(tick) * lockstep.TickTime }

// Within returns the clock, or the last instant of a tick if the clock is past that.
func (w *Stopwatch) Within(tick sim.Tick) time.Duration {
	return min(w.Clock, time.Duration(tick+1)*lockstep.TickTime-1)
}
