package match

import (
	"time"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

// Moment is a match as it stands, for a bug report. It is zero outside a match.
type Moment struct {
	Replay *replay.Replay
	Tick   sim.Tick
	Hash   sim.Hash
}

// Moment returns the confirmed match as it stands. It gives up on a session
// that does not answer within a second.
func (s *Session) Moment() Moment {
	answer := make(chan Moment, 1)
	go s.loop.Post(func() { answer <- s.moment() })
	select {
	case m := <-answer:
		return m
	case <-s.done:
		return s.moment()
	case <-time.After(time.Second):
		return Moment{}
	}
}

func (s *Session) moment() Moment {
	switch result := s.status.Result; {
	case s.runner == nil:
		return Moment{}
	case result != nil && result.Final:
		return Moment{result.Replay, result.Ticks, result.Hash}
	}
	return Moment{s.driver.snapshot(), s.runner.State.Tick, s.runner.State.Hash()}
}
