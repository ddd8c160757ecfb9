// Package journal keeps the private file of each peer match in progress, from
// which a process takes the match up if another has died. It owns the file's
// format, its lock and its removal. It must not judge what the file says.
package journal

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

// File is one journal. Its process holds
// a lock on it, which the system drops if that process dies.
type File struct {
	path string
	lock *flock.Flock
}

const (
	folder  = "journals"
	maxSize = 8 << 20
)

// New names a journal in a home folder for a match that is starting. It touches no disk.
func New(home string, date time.Time, tag string) *File {
	return newJournal(filepath.Join(home, folder, date.UTC().Format("2006-01-02-150405")+"-"+tag+".json"))
}

func newJournal(path string) *File { return &File{path, flock.New(path + ".lock")} }

// Save replaces the journal's content.
func (j *File) Save(e Entry) error {
	data, err := encode(e)
	if err != nil {
		return err
	}
	err = os.MkdirAll(filepath.Dir(j.path), 0o700)
	if err == nil {
		_, err = j.lock.TryLock()
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", j.path, disk.Cause(err))
	}
	return disk.Write(j.path, data, 0o600)
}

// Age returns how long ago the journal was last written.
func (j *File) Age() time.Duration {
	info, err := os.Stat(j.path)
	if err != nil {
		return 0
	}
	return time.Since(info.ModTime())
}

// Release lets another process take the journal up.
func (j *File) Release() { _ = j.lock.Unlock() } // it goes with the process at the latest

// Remove deletes the journal of a match that is over.
func (j *File) Remove() {
	_ = os.Remove(j.path) // one left behind is offered for rejoining, and refused by the peer
	j.Release()
	_ = os.Remove(j.lock.Path())
}

// PutAside keeps a journal that cannot be understood out of the way, and says so.
func (j *File) PutAside(cause error) error {
	defer j.Remove()
	return disk.PutAside(j.path, cause)
}

// ErrNone is the error of a home with no abandoned journal.
var ErrNone = errors.New("there is no unfinished peer match in this home to rejoin")

// Abandoned takes up the newest journal whose process has died.
func Abandoned(home string) (*File, error) {
	files, _ := os.ReadDir(filepath.Join(home, folder))
	for _, file := range slices.Backward(files) {
		j := newJournal(filepath.Join(home, folder, file.Name()))
		if filepath.Ext(j.path) != ".json" {
			continue
		}
		if free, _ := j.lock.TryLock(); free {
			return j, nil
		}
	}
	return nil, ErrNone
}

// Read returns the journal's content. If it cannot, it lets go of the journal,
// and puts it aside if it is damaged.
func (j *File) Read() (Entry, error) {
	data, err := disk.Read(j.path, maxSize)
	if err != nil {
		j.Release()
		return Entry{}, err
	}
	e, err := decode(data)
	if err != nil {
		return Entry{}, j.PutAside(err)
	}
	return e, nil
}
