package lockstep

import (
	"fmt"

	"bridgehead/net/internal/wire2"
	"bridgehead/sim"
)

// Spectator follows one match from the host's feed, and trusts only what the
// players signed. It is driven as a [Match] is, by Next and Reached.
type Spectator struct {
	ledger
	reader feedReader
	closed bool // no more of the feed will come
}

// feedReader is how one version of the protocol reads a feed.
type feedReader interface {
	evidence
	receive(data []byte) error
	// settle draws whatever conclusion has become possible.
	settle()
	// trusted returns the last tick that a false feed can be cut back to.
	trusted() sim.Tick
}

// Watch starts to follow a feed on any protocol, given its first message.
// It has compile turn the match's offer into its compiled pack.
func Watch(first []byte, compile func(Offer) (*sim.Content, error)) (*Spectator, error) {
	m, _ := wire2.Decode(first)
	if begin, ok := m.(*wire2.Begin); ok {
		return watch2(begin, compile)
	}
	offer, agreement, err := ReadBegin(first)
	if err != nil {
		return nil, err
	}
	content, err := compile(offer)
	if err != nil {
		return nil, err
	}
	return NewSpectator(agreement, content), nil
}

// Receive takes the next message of the feed.
func (s *Spectator) Receive(data []byte) {
	if err := s.reader.receive(data); err != nil && !s.Finished() {
		s.distrust(err)
	}
	s.reader.settle()
}

// Lost says that the feed has stopped short.
func (s *Spectator) Lost() {
	s.closed = true
	s.reader.settle()
}

func (s *Spectator) distrust(err error) {
	s.closed = true
	s.stop(Breach, fmt.Sprintf("the host's feed is false: %v", err), min(s.tick(), s.reader.trusted()))
}

// Behind returns how many ticks have been received and may be run, but have not been.
func (s *Spectator) Behind() sim.Tick { return max(0, min(s.covered(), s.reader.limit())-s.tick()) }

// Closed reports whether all of this match's feed has been received.
func (s *Spectator) Closed() bool { return s.closed }

// Finished reports whether the End is final.
func (s *Spectator) Finished() bool { return s.closed && s.end != nil }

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
	s.reader.reached()
	s.reader.settle()
}
