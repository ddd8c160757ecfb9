package lockstep

import (
	"errors"
	"fmt"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Spectator follows one match from the host's feed, and trusts only what the
// players signed. It is driven as a [Match] is, by Next and Reached.
type Spectator struct {
	ledger
	pairs []proof.Pair // not yet reached
	last  *wire.End
}

// ReadBegin returns the offer and the agreement in the first message of a feed.
func ReadBegin(data []byte) (Offer, proof.Agreement, error) {
	m, err := wire.Decode(data)
	if err != nil {
		return Offer{}, proof.Agreement{}, err
	}
	begin, ok := m.(*wire.Begin)
	if !ok {
		return Offer{}, proof.Agreement{}, errors.New("the feed does not start with a match")
	}
	o, t := &begin.Offer, &begin.Agreement.Terms
	if t.Pack != o.Pack.Digest || t.Map != o.Map.Digest || t.Mode != o.Mode || t.Rules != sim.RulesVersion ||
		o.Levels != [2]int32{t.Parties[0].Level, t.Parties[1].Level} || o.Speed < 1 || o.Speed > MaxSpeed {
		return Offer{}, proof.Agreement{}, errors.New("the feed's match is not the one that the players signed")
	}
	return begin.Offer, begin.Agreement, begin.Agreement.Check()
}

// NewSpectator follows the match that [ReadBegin] gave, on its compiled pack.
func NewSpectator(a proof.Agreement, content *sim.Content) *Spectator {
	return &Spectator{ledger: newLedger(a, content)}
}

// Receive takes the next message of the feed.
func (s *Spectator) Receive(data []byte) {
	m, err := wire.Decode(data)
	switch m := m.(type) {
	case *wire.Turns:
		for seat := sim.Seat(0); seat < 2 && err == nil; seat++ {
			err = s.extend(seat, s.logs[seat].Count, m.Until, m.Frames[seat])
		}
	case *wire.Agreed:
		if m.Pair.Genuine(&s.seated, s.id) && m.Pair.Agrees() && m.Pair[0].Tick <= s.logs[0].Count && len(s.pairs) <= maxTicks/proof.CheckpointTicks {
			s.pairs = append(s.pairs, m.Pair)
		} else {
			err = errors.New("it holds a checkpoint that the players did not sign")
		}
	case *wire.End:
		s.last = m
	case nil:
	default:
		err = errors.New("it holds a message out of turn")
	}
	if err != nil && !s.Finished() {
		s.distrust(err)
	}
	s.settle()
}

// Lost says that the feed has stopped short.
func (s *Spectator) Lost() {
	if s.last == nil {
		s.last = new(wire.End)
	}
	s.settle()
}

func (s *Spectator) distrust(err error) {
	s.last = new(wire.End)
	s.stop(Breach, fmt.Sprintf("the host's feed is false: %v", err), min(s.tick(), s.agreedTick()))
}

// Behind returns how many ticks have been received and not yet run.
func (s *Spectator) Behind() sim.Tick { return min(s.logs[0].Count, s.logs[1].Count) - s.tick() }

// Closed reports whether all of this match's feed has been received.
func (s *Spectator) Closed() bool { return s.last != nil }

// Finished reports whether the End is final.
func (s *Spectator) Finished() bool { return s.last != nil && s.end != nil }

// Next returns the turn of the next tick, if it has been received.
func (s *Spectator) Next() (sim.Turn, bool) {
	if !s.runnable() {
		return sim.Turn{}, false
	}
	return s.confirm()
}

// Reached takes the State after each step, and at tick 0.
func (s *Spectator) Reached(st *sim.State) {
	s.reach(st)
	s.settle()
}

func (s *Spectator) settle() {
	for len(s.pairs) > 0 && s.pairs[0][0].Tick <= s.tick() {
		pair := s.pairs[0]
		if s.pairs = s.pairs[1:]; !s.matches(&pair[0]) {
			s.pairs = nil
			s.distrust(errors.New("its plays do not lead to the checkpoint that the players signed"))
		} else if pair[0].Tick > s.agreedTick() {
			s.agreed = &pair
		}
	}
	if s.last == nil || s.runnable() || s.end != nil && s.end.Cause != PlayedOut {
		return
	}
	switch d, f := s.last.Disputed, s.last.Fault; {
	case d != nil && d.Genuine(&s.seated, s.id) && !d.Agrees() && d[0].Tick <= s.tick() && d[0].Tick > s.agreedTick():
		s.disputed = d
		s.stop(Desync, "", d[0].Tick)
	case s.over:
	case f != nil && f.Offence(&s.seated, s.id, s.content, s.decks, s.tick()) != "":
		s.convict(f.Offence(&s.seated, s.id, s.content, s.decks, s.tick()), f.Seat, f.Frames...)
	default:
		s.stop(Silence, "", s.tick())
	}
}
