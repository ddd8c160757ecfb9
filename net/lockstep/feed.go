package lockstep

import (
	"bridgehead/net/internal/wire"
	"bridgehead/sim"
)

// feedTicks is how many ticks go to spectators in one message.
const feedTicks = 2

// feed is the match as messages for spectators. It holds confirmed ticks only,
// so it discloses no card that has not been played.
type feed struct {
	messages [][]byte
	until    sim.Tick
}

// Feed returns every message for spectators so far. The list only grows, and
// each spectator is sent all of it, however late it comes.
func (m *Match) Feed() [][]byte { return m.feed.messages }

func (f *feed) add(m wire.Message) { f.messages = append(f.messages, wire.Encode(m)) }

func (f *feed) update(l *ledger, all bool) {
	if tick := l.tick(); tick >= f.until+feedTicks || tick > f.until && (all || l.over) {
		turns := wire.Turns{Until: tick}
		for seat, log := range l.logs {
			turns.Frames[seat] = between(log.Frames, f.until, tick)
		}
		f.until = tick
		f.add(&turns)
	}
}

func (f *feed) agree(l *ledger) {
	f.update(l, true)
	f.add(&wire.Agreed{Pair: *l.agreed})
}

func (f *feed) close(l *ledger) {
	if l.agreed != nil && l.agreedTick() <= l.tick() {
		f.agree(l) // again, in case it came with a History and was never fed
	}
	f.update(l, true)
	f.add(&wire.End{Disputed: l.disputed, Fault: l.fault})
}
