package arch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func expectKept(t *testing.T, p Promises, actual []string) {
	t.Helper()
	for _, problem := range p.Check(actual) {
		t.Error(problem)
	}
}

func TestRecordingNeverTouchesAReleasedLine(t *testing.T) {
	for _, c := range []struct {
		actual  string
		record  bool
		problem string
		added   string // the list afterwards
	}{
		{"old since", false, "", "since\n"},
		{"old since new", false, `"new" is new`, "since\n"},
		{"old since new", true, "", "new\nsince\n"},
		{"old", false, `"since" is gone`, "since\n"},
		{"old", true, "", ""},
		{"since", false, `"old" was released`, "since\n"},
		{"since", true, `"old" was released`, "since\n"},
		{"altered since", true, `"old" was released`, "since\n"},
	} {
		p := Promises{t.TempDir(), "list"}
		if err := os.CopyFS(p.Dir, fstest.MapFS{"released/list": {Data: []byte("old\n")}, "list": {Data: []byte("since\n")}}); err != nil {
			t.Fatal(err)
		}
		err := errors.Join(p.check(strings.Fields(c.actual), c.record)...)
		if (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%+v gave %v", c, err)
		}
		released, _ := os.ReadFile(filepath.Join(p.Dir, "released", "list"))
		added, _ := os.ReadFile(filepath.Join(p.Dir, "list"))
		if string(released) != "old\n" || string(added) != c.added {
			t.Errorf("%+v left the lists as %q and %q", c, released, added)
		}
	}
}
