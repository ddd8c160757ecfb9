package lockstep

import (
	"crypto/ed25519"
	"slices"
	"time"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Match is one player's side of a match. Its caller owns the simulation: it
// shows the State at tick 0 to Reached, and then for each turn that Next gives
// it steps the State and shows it to Reached again.
type Match struct {
	ledger
	pacer
	key    ed25519.PrivateKey
	offer  Offer
	party  int
	seat   sim.Seat
	sealed proof.Sealed
	out    *outbox

	pending  []sim.Input // own plays whose frames are not yet sealed, in order of tick
	opened   [sim.DeckSize]bool
	peerHeld sim.Tick // how many of this side's frames the peer has
	sent     sim.Tick // how many have been sent at least once

	mine   []sim.Tick         // the ticks of this side's checkpoints so far
	told   sim.Tick           // the last of them sent
	theirs []proof.Checkpoint // the peer's, not yet compared

	life, peerLife int32
	recovering     bool // restarted, and waiting for the peer's History
	saidDone       bool
	peerDone, gone bool
	finished       bool

	feed feed
}

func newMatch(key ed25519.PrivateKey, j Journal, content *sim.Content, out *outbox, now time.Duration) *Match {
	_, hostSeat := j.Agreement.Lot()
	m := &Match{
		ledger: newLedger(j.Agreement, content), pacer: newPacer(now, j.Offer.Speed),
		key: key, offer: j.Offer, party: j.Party, seat: hostSeat ^ sim.Seat(j.Party),
		sealed: j.Sealed, out: out, told: -1, life: j.Life,
	}
	m.feed.add(&wire.Begin{Offer: j.Offer, Agreement: j.Agreement})
	return m
}

// Seat returns this side's seat.
func (m *Match) Seat() sim.Seat { return m.seat }

// Deck returns this side's deck.
func (m *Match) Deck() sim.Deck { return m.sealed.Cards }

// Delay returns the ticks from making a play to its landing.
func (m *Match) Delay() sim.Tick { return m.agreement.Terms.Delay }

// Finished reports whether the match's End is final and nothing more need be sent.
func (m *Match) Finished() bool { return m.finished }

func (m *Match) own() *wire.Log { return &m.logs[m.seat] }

// Play queues a play for its tick or, if that frame has gone or is full, for
// the first that can take it. It returns false if the play cannot be made.
func (m *Match) Play(in sim.Input) bool {
	in.Seat, in.Tick = m.seat, max(in.Tick, m.own().Count)
	resigned := slices.ContainsFunc(m.pending, func(p sim.Input) bool { return p.Slot == sim.Resign })
	limit := maxPlays
	if in.Slot == sim.Resign {
		limit++
	}
	if m.end != nil || m.recovering || m.tick() < m.floor || resigned || !in.WellFormed() || m.plays[m.seat]+len(m.pending) >= limit {
		return false
	}
	if n := len(m.pending); n > 0 {
		in.Tick = max(in.Tick, m.pending[n-1].Tick)
		if n >= sim.MaxPlaysPerTick && m.pending[n-sim.MaxPlaysPerTick].Tick == in.Tick {
			in.Tick++
		}
	}
	m.pending = append(m.pending, in)
	return true
}

// Unconfirmed appends this side's plays that have not yet run, in order of tick.
func (m *Match) Unconfirmed(plays []sim.Input) []sim.Input {
	for _, f := range m.own().Frames[m.run[m.seat]:] {
		plays = append(plays, f.Inputs(m.seat)...)
	}
	return append(plays, m.pending...)
}

// seal closes this side's frames up to a tick. What is sealed is never changed.
func (m *Match) seal(until sim.Tick) {
	for log := m.own(); log.Count < until; log.Count++ {
		f := proof.Frame{Tick: log.Count}
		for ; len(m.pending) > 0 && m.pending[0].Tick == f.Tick; m.pending = m.pending[1:] {
			in := m.pending[0]
			p := proof.Play{Slot: in.Slot, X: in.X, Y: in.Y}
			if in.Slot != sim.Resign && !m.opened[in.Slot] {
				p.Opening, m.opened[in.Slot] = m.sealed.Open(in.Slot), true
			}
			f.Plays = append(f.Plays, p)
		}
		if len(f.Plays) > 0 {
			f.Sign(m.key, m.id, m.seat)
			log.Frames = append(log.Frames, f)
			m.plays[m.seat] += len(f.Plays)
		}
	}
}

// Next returns the turn of the next tick, if it is due and both frames are in.
// The turn's memory is reused by the next call.
func (m *Match) Next() (sim.Turn, bool) {
	due := m.tick() < m.PictureTick() || m.gone
	if !due || !m.canRun() {
		return sim.Turn{}, false
	}
	return m.confirm()
}

// canRun also keeps the match within one checkpoint of the first unanswered one.
func (m *Match) canRun() bool {
	return m.runnable() && m.tick() < m.agreedTick()+2*proof.CheckpointTicks
}

// Reached takes the State after each step, and at tick 0.
func (m *Match) Reached(st *sim.State) {
	m.reach(st)
	m.progress()
	if !m.recovering {
		m.seal(m.tick() + m.Delay())
	}
	if m.over || m.tick()%proof.CheckpointTicks == 0 {
		m.mine = append(m.mine, m.tick())
	}
	if m.tick() == m.agreedTick() && !m.matches(&m.agreed[m.seat]) {
		m.agreed = nil
		m.breach(errFalseHistory)
		return
	}
	m.compare()
}

// breach ends the match over something that the peer did.
func (m *Match) breach(cause error) {
	m.abandon(Breach, cause.Error())
	m.out.send(&wire.Bye{})
}

// abandon stops waiting for the peer. An outcome already reached stands.
func (m *Match) abandon(cause Cause, detail string) {
	if m.end == nil {
		m.stop(cause, detail, m.tick())
	}
	m.finished = true
	m.feed.close(&m.ledger)
}

// flush sends what is due, and finishes the match when nothing is left to do.
func (m *Match) flush() {
	if !m.recovering {
		m.tell()
		m.sendFrames()
		m.feed.update(&m.ledger, false)
	}
	if settled := m.end != nil && (m.disputed != nil || m.agreedTick() == m.end.Tick); settled && !m.saidDone && !m.recovering {
		m.out.send(&wire.Done{Serial: m.offer.Serial})
		m.saidDone = true
	}
	switch {
	case m.fault != nil:
		m.abandon(m.end.Cause, "")
		m.out.send(&wire.Bye{})
	case m.saidDone && m.peerDone, m.gone && !m.canRun():
		m.abandon(Left, "")
	case m.Patience() <= 0:
		m.abandon(Silence, "")
	}
}

func (m *Match) receive(msg wire.Message) error {
	switch msg := msg.(type) {
	case *wire.Frames:
		return m.takeFrames(msg)
	case *wire.Checkpoint:
		return m.takeCheckpoint(msg)
	case *wire.Resume:
		return m.takeResume(msg)
	case *wire.History:
		return m.takeHistory(msg)
	case *wire.Done:
		m.peerDone = m.peerDone || msg.Serial == m.offer.Serial
	}
	return nil
}
