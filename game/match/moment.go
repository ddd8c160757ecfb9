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

// Moment returns the confirmed match as it stands. It waits up to a second for a
// session that is catching up, and gives up on one that does not answer in that time.
func (s *Session) Moment() Moment {
	type answer struct {
		moment     Moment
		catchingUp bool
	}
	var last Moment
	timeout := time.After(time.Second)
	for {
		answers := make(chan answer, 1)
		go s.loop.Post(func() { answers <- answer{s.moment(), s.status.CatchingUp} })
		select {
		case a := <-answers:
			if !a.catchingUp {
				return a.moment
			}
			last = a.moment
			time.Sleep(workSlice)
		case <-s.done:
			return s.moment()
		case <-timeout:
			return last
		}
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
