package model

import (
	"bridgehead/game/match"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// Outage reports whether a match has waited for another machine for long enough to say so.
func Outage(s *match.Status) bool {
	return s.Result == nil && !s.CatchingUp && (s.Stalled > lockstep.QuietAfter || s.Reach.Exchange)
}

// Awaited names whoever the viewer in a seat waits for in an outage. A spectator cannot tell which player is missing.
func Awaited(s *match.Status, seat sim.Seat) string {
	if s.Watching {
		return "the players"
	}
	return s.Setup.Labels()[seat.Other()]
}
