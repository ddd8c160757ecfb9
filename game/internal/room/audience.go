package room

import (
	"slices"

	"bridgehead/game/internal/background"
	"bridgehead/game/internal/spectators"
	"bridgehead/net/link"
)

// audience is a room's spectators. One who comes in watches the newest match to
// its end, and then the next that begins.
type audience struct {
	loop   *background.Loop
	groups []*group // those of newer matches last
}

// group is the spectators who watch together.
type group struct {
	*spectators.Broadcast
	match *match // nil between matches
}

func (a *audience) count() (n int) {
	for _, g := range a.groups {
		n += g.Count()
	}
	return n
}

func (a *audience) newGroup(m *match) *group {
	g := &group{spectators.New(a.loop), m}
	a.groups = append(a.groups, g)
	return g
}

func (a *audience) add(conn *link.Conn, answer []byte) {
	var best *group
	for _, g := range a.groups {
		if best == nil || g.match != nil {
			best = g
		}
	}
	if best == nil {
		best = a.newGroup(nil)
	}
	best.Add(conn, answer)
}

// begin shows a match to all who are between matches, and to those who come in from now on.
func (a *audience) begin(m *match) {
	a.groups = slices.DeleteFunc(a.groups, func(g *group) bool { return g.match == nil && g.Count() == 0 })
	for _, g := range a.groups {
		if g.match == nil {
			g.match = m
		}
	}
	a.newGroup(m)
}

func (a *audience) each(m *match, do func(*group)) {
	for _, g := range a.groups {
		if g.match == m {
			do(g)
		}
	}
}

func (a *audience) publish(m *match, feed [][]byte) {
	a.each(m, func(g *group) { g.Publish(feed) })
}

func (a *audience) end(m *match) {
	a.each(m, func(g *group) {
		g.EndMatch()
		g.match = nil
	})
}

// abort drops a match's spectators, who then redial.
func (a *audience) abort(m *match) { a.each(m, func(g *group) { g.Abort() }) }

func (a *audience) close() {
	for _, g := range a.groups {
		if g.match == nil { // the others have been aborted
			g.Close()
		}
	}
}
