package coach

import (
	"slices"

	"bridgehead/sim"
)

const (
	incident   = 8 * second // two moments of one player that are nearer than this are one mistake
	causeShare = 0.6        // of an incident's largest regret, which an earlier moment needs to be named in its place
)

// incidents returns one moment of each incident, up to n of them. The moments must have the largest regret first.
func incidents(moments []*moment, n int) (kept []*moment) {
	left := slices.Clone(moments)
	for len(left) > 0 && len(kept) < n {
		m := causeOf(left[0], left)
		kept = append(kept, m)
		left = slices.DeleteFunc(left, m.sameIncident)
	}
	return kept
}

// causeOf returns the moment just before the worst that lost nearly as much, or else the worst itself.
// A bad play often leaves its player scrambling, and the lesson is in the play.
func causeOf(worst *moment, moments []*moment) *moment {
	for _, m := range moments {
		if m.position.Tick < worst.position.Tick && m.sameIncident(worst) && m.regret() >= causeShare*worst.regret() {
			return m
		}
	}
	return worst
}

// sameIncident reports whether two moments would be one mistake told twice.
func (m *moment) sameIncident(other *moment) bool {
	p, q, apart := m.position, other.position, sim.Tick(incident)
	if m.played.IsWait() && other.played.IsWait() && m.threatened == other.threatened {
		apart += longestWait
	}
	return p.Place == q.Place && max(p.Tick-q.Tick, q.Tick-p.Tick) < apart
}
