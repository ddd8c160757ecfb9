package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// PutAside renames a damaged file, and returns the error that tells the player.
func PutAside(path string, cause error) error {
	aside := fmt.Sprintf("%s.damaged-%s", path, time.Now().Format("20060102-150405.000000"))
	if err := os.Rename(path, aside); err != nil {
		return fmt.Errorf("%s is damaged (%w) and could not be put aside: %w", filepath.Base(path), cause, Cause(err))
	}
	return putAside(fmt.Sprintf("%s was damaged (%v), so it is kept as %q and a new one takes its place", filepath.Base(path), cause, aside))
}

type putAside string

func (e putAside) Error() string { return string(e) }

// WasPutAside reports whether an error says that PutAside succeeded, so that
// the game can go on without the file.
func WasPutAside(err error) bool { return errors.As(err, new(putAside)) }
