package match

import (
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Local is an offline match in real time.
type Local struct {
	*Session
	queue *queue
	watch stopwatch
	saved sim.Tick
}

// Start begins an offline match, seen from a seat, after a countdown.
func Start(o Offline, seat sim.Seat, countdown time.Duration, opts Options) *Local {
	t := newTable(o.Setup)
	l := &Local{Session: newSession(opts), queue: o.open(t), watch: stopwatch{speed: 1}, saved: -proof.CheckpointTicks}
	l.begin(t, seat)
	l.choosePath()
	if o.Bots[seat.Other()] != nil {
		l.status.Decks[seat.Other()] = sim.Deck{}
	}
	// A match taken over in the middle waits, so that the player can take it in.
	l.watch.clock, l.watch.paused = -countdown, o.from != nil
	if t.st.Tick > 0 {
		l.watch.set(t.st.Tick)
	}
	l.advance(time.Now())
	l.start(l)
	return l
}

// Pause stops or restarts the clock.
func (l *Local) Pause(paused bool) { l.post(func() { l.watch.paused = paused }) }

// Step pauses the match and runs one tick.
func (l *Local) Step() {
	l.post(func() {
		l.watch.paused = true
		l.watch.set(l.table.st.Tick + 1)
	})
}

func (l *Local) advance(now time.Time) (wake time.Duration) {
	t := l.table
	l.queue.until, wake = l.watch.read(now)
	t.run(l.queue)
	l.pending = l.pending[:0]
	for _, in := range l.queue.plays {
		if t.bots[in.Seat] == nil {
			l.pending = append(l.pending, in)
		}
	}
	l.status.Paused = l.watch.paused
	l.show(min(l.watch.clock, time.Duration(t.st.Tick+1)*lockstep.TickTime-1), l.watch.rate())
	switch {
	case t.st.Over() && l.status.Result == nil:
		l.conclude(Result{Verdict: replay.VerdictOf(t.st), Replay: t.snapshot()})
	case t.st.Tick >= l.saved+proof.CheckpointTicks:
		l.saved = t.st.Tick
		l.record(t.snapshot())
	}
	return wake
}

func (l *Local) play(in sim.Input) {
	t := l.table
	if in.Tick = t.st.Tick + t.delay; !in.WellFormed() || t.bots[in.Seat] != nil || t.st.Over() {
		return
	}
	if in.Slot == sim.Resign {
		// With nobody to wait for, this takes effect at once, paused or not.
		in.Tick = t.st.Tick
		l.watch.set(in.Tick + 1)
	}
	l.queue.add(in)
}

func (l *Local) quit() {
	l.play(sim.Input{Seat: l.status.Seat, Slot: sim.Resign})
	l.advance(time.Now())
	l.close(nil)
}

func (l *Local) snapshot() *replay.Replay { return l.table.snapshot() }

func (*Local) release() {}
