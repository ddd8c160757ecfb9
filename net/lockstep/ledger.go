package lockstep

import (
	"errors"
	"fmt"
	"slices"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// maxPlays bounds one seat's plays in a match, apart from resigning. A busy
// horde match has about 150.
const maxPlays = 4000

// maxTicks is beyond the longest match that a pack can define.
const maxTicks = 1 << 16

// Cause is why a match stopped. It may also be a [proof.Offence].
type Cause string

// The causes that are not offences. The last three leave a match unfinished.
const (
	PlayedOut Cause = "played-out" // the simulation reached an end
	Desync    Cause = "desync"     // the two sides signed different checkpoints
	Silence   Cause = "silence"    // frames stopped coming
	Left      Cause = "left"       // one side said goodbye
	Breach    Cause = "breach"     // the other side broke the protocol in a way that cannot be proved
)

// End is how a match stopped.
type End struct {
	Cause  Cause
	Detail string // for a Breach
	Tick   sim.Tick
	Hash   sim.Hash // this side's, at Tick
}

// ledger is the part of a match that players and spectators keep alike: the
// frames, the turns made of them, and what has been signed.
type ledger struct {
	agreement proof.Agreement
	id        proof.Digest
	seated    [2]proof.Party
	content   *sim.Content

	logs  [2]wire.Log
	plays [2]int // in each log
	run   [2]int // frames of each log that have been run
	decks [2]sim.Deck
	chain proof.Digest
	turn  sim.Turn
	marks []mark // of every tick reached
	over  bool

	agreed, disputed *proof.Pair
	fault            *proof.Fault
	end              *End
}

type mark struct {
	hash  sim.Hash
	chain proof.Digest
}

func newLedger(a proof.Agreement, content *sim.Content) ledger {
	id := a.Terms.ID()
	return ledger{agreement: a, id: id, seated: a.Seated(), content: content, chain: id}
}

// Agreement returns the terms of the match.
func (l *ledger) Agreement() *proof.Agreement { return &l.agreement }

// End returns how the match stopped, or nil while it goes on. A match that is
// played out may still turn void until its last checkpoint is agreed.
func (l *ledger) End() *End { return l.end }

// tick returns the tick that the simulation has reached; −1 before it has a State.
func (l *ledger) tick() sim.Tick { return sim.Tick(len(l.marks)) - 1 }

// agreedTick counts no agreement as one a checkpoint before the first.
func (l *ledger) agreedTick() sim.Tick {
	if l.agreed == nil {
		return -proof.CheckpointTicks
	}
	return l.agreed[0].Tick
}

// runnable reports whether both frames of the next tick are in.
func (l *ledger) runnable() bool {
	return l.end == nil && l.tick() >= 0 && l.tick() < min(l.logs[0].Count, l.logs[1].Count)
}

func (l *ledger) stop(cause Cause, detail string, tick sim.Tick) {
	l.end = &End{Cause: cause, Detail: detail, Tick: max(tick, 0)}
	if tick >= 0 {
		l.end.Hash = l.marks[tick].hash
	}
}

func (l *ledger) convict(offence proof.Offence, seat sim.Seat, frames ...proof.Frame) {
	l.fault = &proof.Fault{Seat: seat, Frames: frames}
	l.stop(Cause(offence), "", l.tick())
}

// confirm makes the next tick's turn out of its two frames.
func (l *ledger) confirm() (sim.Turn, bool) {
	l.turn.Reset()
	for seat := range sim.Seat(2) {
		frames := l.logs[seat].Frames[l.run[seat]:]
		if len(frames) == 0 || frames[0].Tick != l.tick() {
			continue
		}
		f := &frames[0]
		deck, offence := f.Open(&l.seated[seat], l.content, l.decks[seat])
		if offence != "" {
			l.convict(offence, seat, *f)
			return sim.Turn{}, false
		}
		l.turn.Inputs = append(l.turn.Inputs, f.Inputs(seat)...)
		for _, p := range f.Plays {
			if p.Opening != nil {
				l.turn.Openings = append(l.turn.Openings, sim.Opening{Seat: seat, Slot: p.Slot, Card: deck[p.Slot]})
			}
		}
		l.decks[seat] = deck
		l.run[seat]++
	}
	l.chain = proof.Chain(l.chain, l.turn)
	return l.turn, true
}

func (l *ledger) reach(st *sim.State) {
	l.marks, l.over = append(l.marks, mark{st.Hash(), l.chain}), st.Over()
	if l.over {
		l.stop(PlayedOut, "", l.tick())
	}
}

// matches reports whether a checkpoint for a tick already reached says what this side computed.
func (l *ledger) matches(c *proof.Checkpoint) bool { return l.marks[c.Tick] == mark{c.Hash, c.Chain} }

// between returns the frames of a log with ticks from first up to until.
func between(frames []proof.Frame, first, until sim.Tick) []proof.Frame {
	index := func(tick sim.Tick) int {
		i, _ := slices.BinarySearchFunc(frames, tick, func(f proof.Frame, t sim.Tick) int { return int(f.Tick - t) })
		return i
	}
	return frames[index(first):index(max(first, until))]
}

// extend takes a seat's frames for the ticks from first up to until. Those
// that it already has must be the same again.
func (l *ledger) extend(seat sim.Seat, first, until sim.Tick, frames []proof.Frame) error {
	log := &l.logs[seat]
	if first < 0 || first > log.Count || until < first || until > maxTicks {
		return errors.New("its frames leave a gap")
	}
	for i, f := range frames {
		if f.Tick < first || f.Tick >= until || i > 0 && f.Tick <= frames[i-1].Tick {
			return errors.New("its frames are out of order")
		}
	}
	known, repeated := between(log.Frames, first, until), between(frames, first, log.Count)
	for i := range max(len(known), len(repeated)) {
		switch {
		case i >= min(len(known), len(repeated)) || known[i].Tick != repeated[i].Tick:
			return errors.New("it sent two different frames for one tick")
		case known[i].Equal(&repeated[i]):
		case l.end == nil && repeated[i].Genuine(l.seated[seat].Key, l.id, seat):
			l.convict(proof.TwoFrames, seat, known[i], repeated[i])
			return nil
		default:
			return errors.New("it sent two different frames for one tick")
		}
	}
	fresh, plays := frames[len(repeated):], l.plays[seat]
	for i := range fresh {
		if plays += len(fresh[i].Plays); plays > maxPlays+sim.MaxPlaysPerTick {
			return fmt.Errorf("it made more than %d plays", maxPlays)
		}
		if !fresh[i].Genuine(l.seated[seat].Key, l.id, seat) {
			return errors.New("it sent a frame that is malformed or not signed for that seat")
		}
	}
	log.Frames, log.Count, l.plays[seat] = append(log.Frames, fresh...), max(log.Count, until), plays
	return nil
}

// Record returns the proof of the match up to its end, or so far.
func (l *ledger) Record() *proof.Record {
	until := max(l.tick(), 0)
	if l.end != nil {
		until = l.end.Tick
	}
	r := &proof.Record{Agreement: l.agreement, Disputed: l.disputed, Fault: l.fault}
	first := sim.Tick(0)
	if l.agreed != nil && l.agreedTick() <= until {
		r.Agreed, first = l.agreed, l.agreedTick()
	}
	for seat, log := range l.logs {
		r.Tail[seat] = append([]proof.Frame{}, between(log.Frames, first, until)...)
		for _, f := range between(log.Frames, 0, until) {
			for _, p := range f.Plays {
				if p.Opening != nil {
					r.Salts[seat][p.Slot] = &p.Opening.Salt
				}
			}
		}
	}
	return r
}
