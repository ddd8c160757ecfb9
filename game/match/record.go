package match

import (
	"crypto/rand"
	"path/filepath"
	"strings"
	"time"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
)

// choosePath decides where the match on the table is recorded. A second match
// never takes the file that was named for the first.
func (s *Session) choosePath() {
	switch r := s.table.replay; {
	case s.opts.Record != "" && s.status.Round == 1:
		s.path, _ = filepath.Abs(s.opts.Record) // a journal names it for a process that may start elsewhere
	case s.opts.Home != nil:
		s.path = s.opts.Home.ReplayPath(r.Date, r.Names, strings.ToLower(rand.Text()[:4]))
	default:
		s.path = ""
	}
}

func (s *Session) record(r *replay.Replay) {
	if path := s.path; path != "" {
		s.scribe.do(path, "The match is not being recorded", func() error { return r.Save(path) })
	}
}

// conclude records a match that is over, and adds it to a player's history.
func (s *Session) conclude(result Result) {
	r := result.Replay
	result.Seat, result.Path, result.Final = s.status.Seat, s.path, true
	s.status.Result = &result
	s.record(r)
	s.opts.Log.Info("match ended", "outcome", result.Outcome, "reason", result.Reason, "tick", result.Ticks, "hash", result.Hash)
	if home := s.opts.Home; home != nil && !s.status.Watching {
		entry := profile.Entry{
			Date: r.Date.Truncate(time.Second), Peer: r.Proof != nil, Mode: r.Mode.ID, Names: r.Names,
			Seat: result.Seat, Result: result.Result, Score: result.Score, Replay: s.path,
		}
		s.scribe.do("history of "+s.path, "The match is missing from your history", func() error { return home.AddHistory(entry) })
	}
}
