package journal

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"bridgehead/game/internal/disk"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// ErrNone is the error of a home with no abandoned journal.
var ErrNone = errors.New("there is no unfinished peer match in this home to rejoin")

// Abandoned takes up, of the journals whose process has died, the one whose match
// is likeliest to be still on. The clock may have been set at any time, so it only
// rules out journals that are plainly stale; of the rest, the last begun is taken.
func Abandoned(home string) (*File, error) {
	for f := range AllAbandoned(home) {
		return f, nil
	}
	return nil, ErrNone
}

// AllAbandoned takes up each journal whose process has died, likeliest first.
func AllAbandoned(home string) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		dir := filepath.Join(home, folder)
		sweep(dir)
		for _, c := range candidates(dir) {
			free, _ := c.file.lock.TryLock()
			if free && !yield(c.file) {
				return
			}
		}
	}
}

// LeftInRoom reports whether the journal that [Abandoned] would take up is of a match that a room may still hold.
func LeftInRoom(home string, room proof.Key) bool {
	file, err := Abandoned(home)
	if err != nil {
		return false
	}
	defer file.Release()
	entry, _ := peek(file.path)
	return entry.Referee && entry.RemoteKey == room && !file.Stale()
}

// Stale reports whether the journal was last written so long ago that nobody can still be waiting.
func (f *File) Stale() bool {
	if entry, _ := peek(f.path); entry.Referee {
		return f.Age() >= lockstep.RefereePatience
	}
	return f.Age() >= lockstep.GiveUpTotal
}

// Age returns how long ago the journal was last written. It is negative if the clock has been set back since.
func (f *File) Age() time.Duration {
	info, err := os.Stat(f.path)
	if err != nil {
		return 0
	}
	return time.Since(info.ModTime())
}

type candidate struct {
	file   *File
	stale  bool
	serial int // zero in the first release's journals, and -1 in one that is damaged
	age    time.Duration
}

// candidates returns a folder's journals, likeliest first.
func candidates(dir string) []candidate {
	var all []candidate
	entries, _ := os.ReadDir(dir) // a home that has none has no such folder
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension {
			f := at(filepath.Join(dir, entry.Name()))
			f.exists = true
			_, serial := peek(f.path)
			all = append(all, candidate{f, f.Stale(), serial, f.Age().Abs()})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int {
		switch {
		case a.stale == b.stale:
			return cmp.Or(cmp.Compare(b.serial, a.serial), cmp.Compare(a.age, b.age))
		case a.stale:
			return 1
		}
		return -1
	})
	return all
}

// peek reads a journal without taking it up. One that is damaged has the serial -1.
func peek(path string) (entry Entry, serial int) {
	data, _ := disk.Read(path, maxSize) // what cannot be read does not decode
	entry, serial, err := decode(data)
	if err != nil {
		return Entry{}, -1
	}
	return entry, serial
}

// sweep removes the drafts that dead processes left. A live one holds its journal's lock while it writes.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, isDraft := strings.CutPrefix(entry.Name(), draftPrefix)
		if !isDraft || !strings.Contains(name, "-") { // one with no date in its name is package disk's
			continue
		}
		f := at(filepath.Join(dir, name+extension))
		if free, _ := f.lock.TryLock(); !free {
			continue
		}
		_ = os.Remove(f.draftPath()) // it is tried again next time
		if _, err := os.Stat(f.path); absent(err) {
			f.Remove()
		}
		f.Release()
	}
}

// nextSerial numbers a new journal above every one that the folder holds or has held.
func nextSerial(dir string) int {
	counter := filepath.Join(dir, "last-serial")
	text, _ := disk.Read(counter, 32) // without it, the journals that are there will do
	last, _ := strconv.ParseInt(string(text), 10, 31)
	serial := max(int(last), 0) + 1
	for _, c := range candidates(dir) {
		serial = max(serial, c.serial+1)
	}
	_ = disk.Write(counter, []byte(strconv.Itoa(serial)), 0o600) // likewise
	return serial
}
