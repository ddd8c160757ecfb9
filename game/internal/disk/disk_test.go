package disk

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestWritingSweepsWhatACrashLeftAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	for name, age := range map[string]time.Duration{".writing-1": time.Hour, ".writing-2": 0, ".writing-my-novel": time.Hour, "old.json": time.Hour} {
		path, then := filepath.Join(dir, name), time.Now().Add(-age)
		if os.WriteFile(path, nil, 0o600) != nil || os.Chtimes(path, then, then) != nil {
			t.Fatal("cannot make", path)
		}
	}
	if err := Write(filepath.Join(dir, "new.json"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var left []string
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		left = append(left, e.Name())
	}
	if !slices.Equal(left, []string{".writing-2", ".writing-my-novel", "new.json", "old.json"}) {
		t.Errorf("the folder holds %q", left)
	}
}

// Only on Windows does an open file stand in the way of a rename.
func TestAFileThatAScannerHoldsForAMomentIsStillReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "held")
	held, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	time.AfterFunc(100*time.Millisecond, func() { closed <- held.Close() })
	err = Write(path, []byte("saved"), 0o600)
	<-closed
	if data, _ := os.ReadFile(path); err != nil || string(data) != "saved" {
		t.Errorf("the file holds %q, after %v", data, err)
	}
}

func TestOnlyWindowsErrorsForAHeldFileAreRetriedAndForASecond(t *testing.T) {
	const diskFull = syscall.Errno(112)
	for _, c := range []struct {
		system       string
		err          syscall.Errno
		lasts, takes time.Duration
		saved        bool
	}{
		{"windows", errAccessDenied, 900 * time.Millisecond, 900 * time.Millisecond, true},
		{"windows", errSharingViolation, 900 * time.Millisecond, 900 * time.Millisecond, true},
		{"windows", errSharingViolation, time.Hour, time.Second, false},
		{"windows", diskFull, time.Hour, 0, false},
		{"linux", errSharingViolation, time.Hour, 0, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := retryWhileHeld(c.system, func() error {
				if time.Since(start) < c.lasts {
					return &os.LinkError{Op: "rename", Err: c.err}
				}
				return nil
			})
			if took := time.Since(start); (err == nil) != c.saved || took.Truncate(100*time.Millisecond) != c.takes {
				t.Errorf("%+v gave %v after %v", c, err, took)
			}
		})
	}
}
