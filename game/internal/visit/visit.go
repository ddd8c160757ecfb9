// Package visit plays a member's matches. It watches the member's view of a room,
// and opens a session for each table that the member is called to.
package visit

import (
	"errors"
	"slices"
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/member"
	"bridgehead/game/internal/results"
	"bridgehead/game/internal/roomwire"
	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/net/proof"
)

// retryTime is the least time between two tries to sit at one table.
const retryTime = time.Second

// Seats follows one member from table to table. It is for one goroutine.
type Seats struct {
	Player  match.Player
	Home    *profile.Home        // if the member has one
	Options func() match.Options // of each new session

	peer   *match.Peer // the last that was opened
	ticket proof.Salt  // of its table
	opened time.Time
	retry  bool
	looked bool // for a match that an earlier process left
}

// Retry has the member sit down again at a table that it has left, if that still waits for it.
func (s *Seats) Retry() { s.retry = true }

// Busy reports whether the last session is still open.
func (s *Seats) Busy() bool { return s.peer != nil && s.peer.Status().Phase != match.Closed }

// Next is called whenever the view may have changed. It returns a new session if the member has
// been called to a table, or has a match there that an earlier process left. Otherwise it returns nil.
func (s *Seats) Next(view *member.View, now time.Time) (*match.Peer, error) {
	table := view.TableOf(view.Self)
	if view.State != member.Present {
		return nil, nil
	}
	if s.Busy() {
		s.leaveIfCalledOff(table)
		return nil, nil
	}
	if !s.looked && (table == nil || !table.Bound()) {
		s.looked = true
		if peer, err := s.fetchRuling(view); peer != nil || err != nil {
			return peer, err
		}
	}
	if table == nil || !s.wants(table, now) {
		return nil, nil
	}
	s.ticket, s.opened, s.retry, s.peer = table.Ticket, now, false, nil
	opts := s.Options()
	if !table.Bound() {
		opts.Series = scoreAt(table, view.Self)
		s.peer = match.Join(view.InviteTo(table), s.Player, opts)
		return s.peer, nil
	}
	if s.Home == nil || !match.CanRejoin(*s.Home) {
		return nil, nil
	}
	peer, err := match.Rejoin(s.Player, opts)
	s.peer = peer
	return peer, err
}

// fetchRuling rejoins a match that was ruled on while the member was away. It has no table any more,
// but the room keeps it for latecomers, so the member still gets its result and its signed replay.
func (s *Seats) fetchRuling(view *member.View) (*match.Peer, error) {
	if s.Home == nil || !journal.LeftInRoom(s.Home.Dir, proof.Key(view.Room.Key)) {
		return nil, nil
	}
	peer, err := match.Rejoin(s.Player, s.Options())
	if errors.Is(err, match.ErrNothingToRejoin) {
		return nil, nil // its end had been recorded
	}
	s.peer = peer
	return peer, err
}

// scoreAt returns the score of a table's series, as one of its players counts it.
func scoreAt(table *roomwire.Table, self proof.Key) match.Series {
	score := match.Series{BestOf: table.BestOf, Wins: table.Series.Wins, Draws: table.Series.Draws}
	if slices.IndexFunc(table.Players, func(p results.Player) bool { return p.Key == self })%2 == 1 {
		slices.Reverse(score.Wins[:])
	}
	return score
}

func (s *Seats) wants(table *roomwire.Table, now time.Time) bool {
	if table.Ticket != s.ticket {
		return true
	}
	played := s.peer != nil && s.peer.Status().Round > 0
	return s.retry && !played && !table.Bound() && now.Sub(s.opened) >= retryTime
}

// leaveIfCalledOff closes a lobby whose table is gone. After a restart of the room, nothing else would tell it for some time.
func (s *Seats) leaveIfCalledOff(table *roomwire.Table) {
	status := s.peer.Status()
	if (table == nil || table.Ticket != s.ticket) && status.Round == 0 && !status.Lobby.Signing {
		s.peer.Quit()
	}
}
