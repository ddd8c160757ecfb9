package disk

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// PutAside renames a damaged file, and returns the error that tells the player.
func PutAside(path string, cause error) error {
	aside := asideName(path)
	if err := Rename(path, aside); err != nil {
		return fmt.Errorf("%s is damaged (%w) and could not be put aside: %w", filepath.Base(path), cause, Cause(err))
	}
	return putAside(fmt.Sprintf("%s was damaged (%v), so it is kept as %q and a new one takes its place", filepath.Base(path), cause, aside))
}

// Repair replaces a private file with its sound part, once a copy of it is safe.
// It returns the error that tells the player.
func Repair(path string, damaged, sound []byte, cause error) error {
	aside := asideName(path)
	if err := Write(aside, damaged, 0o600); err != nil {
		return err
	}
	if err := Write(path, sound, 0o600); err != nil {
		return err
	}
	return putAside(fmt.Sprintf("part of %s was damaged (%v); the rest still holds, and the file as it was is kept as %q", filepath.Base(path), cause, aside))
}

func asideName(path string) string {
	return fmt.Sprintf("%s.damaged-%s", path, time.Now().Format("20060102-150405.000000"))
}

type putAside string

func (e putAside) Error() string { return string(e) }

// WasPutAside reports whether an error says that PutAside or Repair
// succeeded, so that the game can go on.
func WasPutAside(err error) bool { return errors.As(err, new(putAside)) }
