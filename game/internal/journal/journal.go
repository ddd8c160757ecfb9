package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"bridgehead/game/internal/disk"
)

// Journal is the private file of one peer match in progress. Its process holds
// a lock on it, which the system drops if that process dies.
type Journal struct {
	path string
	lock *flock.Flock
}

const maxJournalSize = 8 << 20

// NewJournal names a journal for a match that is starting. It touches no disk.
func (h Home) NewJournal(date time.Time, tag string) *Journal {
	return newJournal(h.path("journals", stamp(date.UTC())+"-"+tag+".json"))
}

func newJournal(path string) *Journal { return &Journal{path, flock.New(path + ".lock")} }

// Save replaces the journal's content.
func (j *Journal) Save(data []byte) error {
	err := os.MkdirAll(filepath.Dir(j.path), 0o700)
	if err == nil {
		_, err = j.lock.TryLock()
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", j.path, disk.Cause(err))
	}
	return disk.Write(j.path, data, 0o600)
}

// Age returns how long ago the journal was last written.
func (j *Journal) Age() time.Duration {
	info, err := os.Stat(j.path)
	if err != nil {
		return 0
	}
	return time.Since(info.ModTime())
}

// Release lets another process take the journal up.
func (j *Journal) Release() { _ = j.lock.Unlock() } // it goes with the process at the latest

// Remove deletes the journal of a match that is over.
func (j *Journal) Remove() {
	_ = os.Remove(j.path) // one left behind is offered for rejoining, and refused by the peer
	j.Release()
	_ = os.Remove(j.lock.Path())
}

// PutAside keeps a journal that cannot be understood out of the way, and says so.
func (j *Journal) PutAside(cause error) error {
	defer j.Remove()
	return putAside(j.path, cause)
}

// ErrNothingToRejoin is the error of a home with no abandoned journal.
var ErrNothingToRejoin = errors.New("there is no unfinished peer match in this home to rejoin")

// AbandonedJournal takes up the newest journal whose process has died.
func (h Home) AbandonedJournal() (*Journal, []byte, error) {
	files, _ := os.ReadDir(h.path("journals"))
	for _, file := range slices.Backward(files) {
		j := newJournal(h.path("journals", file.Name()))
		if filepath.Ext(j.path) != ".json" {
			continue
		}
		if free, _ := j.lock.TryLock(); free {
			data, err := disk.Read(j.path, maxJournalSize)
			if err != nil {
				j.Release()
			}
			return j, data, err
		}
	}
	return nil, nil, ErrNothingToRejoin
}
