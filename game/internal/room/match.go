package room

import (
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"bridgehead/game/internal/background"
	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/runner"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// seats is how many callers make a match.
const seats = 2

// A match is simulated for at most workSlice at a time, so that a costly one
// holds up no other. Its journal is saved every saveEvery.
const (
	workSlice = 10 * time.Millisecond
	saveEvery = 2 * time.Second
)

// matchState is how far a match has got.
type matchState int

const (
	agreeing matchState = iota // the players are getting ready, or signing
	playing
	settled // the room has ruled, and some player has yet to countersign
	closed
)

// match is one set of callers, from being seated until the last has the ruling.
type match struct {
	room     *Room
	state    matchState
	callers  []*caller // by link
	terms    *lobby.Terms
	protocol *lockstep.Peer
	runner   *runner.Runner // once it is agreed
	journal  runner.WriteAhead

	date  time.Time // when it was seated
	path  string    // of its replay
	told  bool      // an earlier process has reported its result
	saved time.Time // when its journal last was
	due   time.Time // when it must next be advanced
}

func (r *Room) newMatch(callers []*caller, terms *lobby.Terms, protocol *lockstep.Peer, date time.Time) *match {
	m := &match{room: r, callers: callers, terms: terms, protocol: protocol, date: date}
	m.journal.Wake = r.cfg.Loop.Wake
	if folder := r.cfg.Folder; folder != "" {
		m.journal.NewStore = func() journal.Store { return journal.New(folder, date) }
	}
	for party, c := range callers {
		c.match, c.party = m, party
	}
	return m
}

// seat offers some callers a match.
func (r *Room) seat(callers []*caller, now time.Time) *match {
	cfg := lockstep.Config{Party: proof.Host, Key: r.cfg.Key, Name: r.cfg.Name, Random: rand.Reader, Protocol: refereeProtocol, Referee: true}
	for _, c := range callers {
		cfg.Guests = append(cfg.Guests, lockstep.Guest{Key: c.conns.Key(), Name: c.name})
	}
	m := r.newMatch(callers, r.cfg.Terms, lockstep.NewPeer(cfg, r.now()), now)
	r.serial++
	offer := m.terms.Offer()
	offer.Serial = r.serial
	offer.Context = fmt.Sprintf("room, seated %s, offer %d", now.UTC().Format(time.RFC3339), r.serial)
	m.protocol.Offer(offer)
	_ = m.protocol.Ready(sim.Deck{}, m.terms.Pack.Content) // a referee seals no deck, and only gives the protocol the pack
	return m
}

func (m *match) receive(packet lockstep.Packet) {
	m.due = time.Time{}
	err := m.protocol.Receive(m.room.now(), packet)
	if err != nil && m.state == agreeing && m.protocol.Match() == nil {
		m.breakUp([]int{packet.Party})
	}
}

// advance does whatever is due, and returns how long the match can then be left.
func (m *match) advance(now time.Time) time.Duration {
	if m.state == closed {
		return background.IdleWake
	}
	err := m.protocol.Advance(m.room.now(), m.roundTrip())
	if m.state == agreeing && m.protocol.Match() == nil {
		m.advanceLobby(now, err)
		return background.IdleWake
	}
	if m.state == agreeing {
		m.start()
	}
	return m.advancePlay(now)
}

// roundTrip returns the shortest of the links', so that one slow player cannot set the other's least delay.
func (m *match) roundTrip() (shortest time.Duration) {
	for _, c := range m.callers {
		if trip := c.conns.RoundTrip(); trip > 0 && (shortest == 0 || trip < shortest) {
			shortest = trip
		}
	}
	return shortest
}

// advanceLobby follows the players toward an agreement, given the protocol's error, if it has one.
func (m *match) advanceLobby(now time.Time, err error) {
	var absent []int
	for party, c := range m.callers {
		if !c.conns.Connected() {
			absent = append(absent, party)
		}
	}
	switch bound := m.protocol.Bound(); {
	case len(absent) > 0 && !bound: // one that is bound may call back
		m.breakUp(absent)
	case err != nil, !bound && now.Sub(m.date) > ReadyTime:
		m.breakUp(m.protocol.Unsigned())
	default:
		m.flush(now)
	}
}

// breakUp ends a match that was never agreed. It sends away the links that are
// to blame, and puts the others back at the head of the queue.
func (m *match) breakUp(blamed []int) {
	// The protocol may have offered again by itself, and a caller ignores a serial that it has seen.
	m.room.serial = max(m.room.serial, m.protocol.Status().Offer.Serial)
	var requeued []*caller
	for party, c := range m.callers {
		if slices.Contains(blamed, party) || len(blamed) == 0 || !c.conns.Connected() {
			c.conns.Close()
		} else {
			c.match = nil
			requeued = append(requeued, c)
		}
	}
	m.room.queue = append(requeued, m.room.queue...)
	m.journal.Remove(m.room.cfg.Files)
	m.state = closed
}

func (m *match) start() {
	game := m.protocol.Match()
	m.runner = runner.NewSigned(m.terms.Seated(game.Roster()))
	m.runner.Replay.Date = m.date
	m.runner.Start(game)
	if m.path == "" {
		m.path = m.room.cfg.ReplayPath(m.date, m.runner.Replay.Names)
	}
	m.saved = time.Time{}
	m.state = playing
	m.room.audience.begin(m)
	m.room.cfg.Log.Info("match began", "seed", m.runner.Replay.Seed)
}

func (m *match) advancePlay(now time.Time) time.Duration {
	game := m.protocol.Match()
	onTime := m.runner.RunFor(game, workSlice)
	m.flush(now)
	feed := game.Feed()
	m.journal.Do(now, func() { m.room.audience.publish(m, feed) })
	if m.state == playing && (game.Settled() || game.Finished()) && m.journal.Open() {
		m.state = settled
		m.room.audience.end(m)
		m.record()
		m.tell()
	}
	switch {
	case game.Finished() && m.journal.Drained(now):
		if m.state == settled {
			m.record() // again, with the players' signatures
		}
		m.close()
	case !onTime:
		return 0
	case m.state == playing && !game.Finished():
		return game.Wake()
	}
	return background.IdleWake
}

// flush sends what the protocol has to say, as soon as the journal allows.
func (m *match) flush(now time.Time) {
	packets := m.protocol.Flush()
	due := m.state == playing && now.Sub(m.saved) >= saveEvery
	if due {
		m.saved = now
	}
	m.journal.Keep(m.protocol, due, m.journalEntry)
	m.journal.Do(now, func() {
		for _, p := range packets {
			m.callers[p.Party].conns.Send(p)
		}
	})
	for _, notice := range m.journal.TakeNotices() {
		m.room.cfg.Notify(notice)
	}
}

// record writes the replay of a match that has been ruled on.
func (m *match) record() {
	if file, path := m.runner.SignedSnapshot(m.protocol.Match()), m.path; path != "" {
		m.room.cfg.Files.Queue(path, "A match could not be recorded", func() error { return file.Save(path) })
	}
}

// tell reports the ruling once its replay is written, unless an earlier process has.
func (m *match) tell() {
	if m.told {
		return
	}
	cfg, end, path := &m.room.cfg, m.runner.Ending(m.protocol.Match()), m.path
	cfg.Log.Info("match ended", "outcome", end.Verdict.Outcome, "reason", end.Verdict.Reason, "tick", end.Verdict.Ticks)
	cfg.Files.Then(func() {
		if cfg.Files.Failed(path) {
			path = ""
		}
		cfg.Ruled(end, path)
	})
}

// close ends a match that is over.
func (m *match) close() {
	for _, c := range m.callers {
		c.conns.Close()
	}
	m.room.audience.end(m)
	m.journal.Remove(m.room.cfg.Files)
	m.state = closed
}

// suspend leaves a match for the room's next process. A player would take a
// connection closed in good order as the end of the match, so they are dropped.
func (m *match) suspend() {
	if !m.protocol.Bound() {
		m.close()
		return
	}
	for _, c := range m.callers {
		c.conns.Abort()
	}
	m.room.audience.abort(m)
	m.journal.Leave(m.room.cfg.Files)
}
