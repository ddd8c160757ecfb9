package disk

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to rename a file while a virus scanner or an indexer has it open.
const (
	errAccessDenied     = syscall.Errno(5)
	errSharingViolation = syscall.Errno(32)
	renamePatience      = time.Second
)

// Rename is [os.Rename], but on Windows it keeps trying for a second while the file is held.
func Rename(from, to string) error {
	return retryWhileHeld(runtime.GOOS, func() error { return os.Rename(from, to) })
}

func retryWhileHeld(system string, try func() error) error {
	deadline := time.Now().Add(renamePatience)
	for {
		err := try()
		held := system == "windows" && (errors.Is(err, errAccessDenied) || errors.Is(err, errSharingViolation))
		if !held || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
