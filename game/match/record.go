package match

import (
	"crypto/rand"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bridgehead/game/internal/runner"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
)

// replayPath returns where a match that is about to begin will be recorded, if
// anywhere. A second match never takes the file that was named for the first.
func (s *Session) replayPath(r *replay.Replay) string {
	if s.opts.Record != "" && s.status.Round == 0 {
		path, _ := filepath.Abs(s.opts.Record) // a journal names it for a process that may start elsewhere
		return path
	}
	return s.pathIn("", r.Date, r.Names)
}

// pathIn names a new replay in a folder or, with none, in the home if there is one.
func (s *Session) pathIn(folder string, date time.Time, names [2]string) string {
	tag := strings.ToLower(rand.Text()[:4])
	switch {
	case folder != "":
		name := filepath.Base(profile.Home{}.ReplayPath(date, names, tag))
		path, _ := filepath.Abs(filepath.Join(folder, name)) // as in replayPath
		return path
	case s.opts.Home != nil:
		return s.opts.Home.ReplayPath(date, names, tag)
	}
	return ""
}

// record queues a write of the current match's replay.
func (s *Session) record(r *replay.Replay) {
	if path := s.path; path != "" {
		s.files.Queue(path, "The match is not being recorded", func() error { return r.Save(path) })
	}
}

func resultOf(end runner.Ending) Result {
	return Result{Verdict: end.Verdict, Replay: end.Replay, Detail: end.Detail}
}

// conclude records a match that is over, and adds it to a player's history.
func (s *Session) conclude(result Result) {
	r := result.Replay
	result.Seat, result.Member = s.status.Seat, s.status.Member
	result.Path, result.Final = s.path, true
	s.status.Result, s.status.Draft = &result, nil
	if !s.status.Watching {
		s.status.Series.count(&result, result.Seat)
	}
	s.record(r)
	s.opts.Log.Info("match ended", "outcome", result.Outcome, "reason", result.Reason, "tick", result.Ticks, "hash", result.Hash)
	if home := s.opts.Home; home != nil && !s.status.Watching {
		entry := historyEntry(result)
		s.files.Queue("history of "+s.path, "The match is missing from your history", func() error { return home.AddHistory(entry) })
	}
}

func historyEntry(result Result) profile.Entry {
	r := result.Replay
	entry := profile.Entry{
		Date: r.Date.Truncate(time.Second), Peer: r.Roster() != nil, Mode: r.Mode.ID, Names: r.Labels(),
		Seat: result.Seat, Result: result.Result, Score: result.Score, Replay: result.Path,
	}
	if r.TeamSize() > 1 {
		entry.TeamSize = r.TeamSize()
	}
	return entry
}

// addIfMissing adds a match to the history, unless a process that has died had got that far.
func addIfMissing(home *profile.Home, entry profile.Entry) error {
	history, _, err := home.History()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(history, func(e profile.Entry) bool { return e.Replay == entry.Replay && e.Date.Equal(entry.Date) }) {
		return nil
	}
	return home.AddHistory(entry)
}

// awaitFiles waits for every write. A result whose replay could not be written then names no file.
func (s *Session) awaitFiles() {
	s.files.Wait()
	if result := s.status.Result; result != nil && s.files.Failed(result.Path) {
		unsaved := *result
		unsaved.Path = ""
		s.status.Result = &unsaved
	}
}
