package disk

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// tempPrefix and some digits name a file that Write has not finished.
const tempPrefix = ".writing-"

// abandonedAfter is far longer than any write takes, so sweeping never takes a
// file from another copy of the game.
const abandonedAfter = time.Minute

// lastSwept holds a time for each folder, so that writing many files does not list it for each.
var lastSwept = struct {
	sync.Mutex
	at map[string]time.Time
}{at: map[string]time.Time{}}

// sweep removes the unfinished files that killed processes have left in a folder.
func sweep(dir string) {
	if !sweepIsDue(dir) {
		return
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed or removed harms nobody
	for _, entry := range entries {
		if name := entry.Name(); name == tempPrefix || strings.TrimRight(name, "0123456789") != tempPrefix {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func sweepIsDue(dir string) bool {
	lastSwept.Lock()
	defer lastSwept.Unlock()
	due := time.Since(lastSwept.at[dir]) > abandonedAfter
	if due {
		lastSwept.at[dir] = time.Now()
	}
	return due
}
