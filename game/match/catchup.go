package match

import (
	"time"

	"bridgehead/sim"
)

// A session simulates for at most workSlice before it looks at its orders again,
// so that a costly match or a long way to go never keeps Quit waiting. Start and
// View work for up to headStart before they return, which is all that an
// ordinary match needs.
const (
	workSlice = 10 * time.Millisecond
	headStart = 100 * time.Millisecond
)

// Progress is how far a long run of simulation has got. It is zero when there is none.
type Progress struct{ Done, Total sim.Tick }

// catchUp holds the picture still while the match is simulated up to a tick.
func (s *Session) catchUp(target sim.Tick) {
	s.status.CatchingUp = true
	s.status.Progress = Progress{s.runner.State.Tick, target}
	s.status.rate = 0
}

// caughtUp ends any catchUp. The events on the way are not shown.
func (s *Session) caughtUp() {
	if s.status.CatchingUp {
		s.status.CatchingUp = false
		s.status.Progress = Progress{}
		s.runner.Jump()
	}
}
