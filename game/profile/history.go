package profile

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"bridgehead/game/internal/disk"
	"bridgehead/game/replay"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Entry is one past match: a line of history.jsonl.
type Entry struct {
	Date  time.Time `json:"date"`
	Peer  bool      `json:"peer"` // against another player, not a bot
	Mode  string    `json:"mode"`
	Names [2]string `json:"names"`
	Seat  sim.Seat  `json:"seat"`
	replay.Result
	Score  [2]int `json:"score"`
	Replay string `json:"replay"`
}

// AddHistory appends a match to the history.
func (h Home) AddHistory(e Entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return h.locked(func() error {
		f, err := os.OpenFile(h.path("history.jsonl"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err == nil {
			// Starting on a new line keeps this entry clear of one that a crash cut short.
			_, err = fmt.Fprintf(f, "\n%s", line)
			err = errors.Join(err, f.Close())
		}
		if err != nil {
			return fmt.Errorf("cannot add to the history: %w", disk.Cause(err))
		}
		return nil
	})
}

// History returns past matches, oldest first, and how many lines it could not read.
func (h Home) History() (entries []Entry, unreadable int, err error) {
	f, err := os.Open(h.path("history.jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, fmt.Errorf("cannot read the history in %q: %w", h.Dir, disk.Cause(err))
	}
	defer func() { _ = f.Close() }()
	lines := bufio.NewScanner(f)
	for lines.Scan() {
		var e Entry
		if line := disk.Text(lines.Bytes()); len(line) == 0 {
			continue
		} else if json.Unmarshal(line, &e) != nil || e.Outcome == "" {
			unreadable++
			continue
		}
		e.Names, e.Mode = [2]string{proof.CleanName(e.Names[0]), proof.CleanName(e.Names[1])}, proof.CleanName(e.Mode)
		e.Outcome = replay.Outcome(proof.CleanName(string(e.Outcome)))
		entries = append(entries, e)
	}
	if lines.Err() != nil {
		unreadable++
	}
	return entries, unreadable, nil
}
