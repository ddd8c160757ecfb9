package runner

import (
	"slices"
	"testing"
	"time"
)

// fakeJournal is safe up to an entry.
type fakeJournal struct {
	safe    int
	givenUp error
}

func (j *fakeJournal) Safe(entry int) bool { return entry <= j.safe }
func (j *fakeJournal) GiveUp(cause error)  { j.givenUp = cause }

func TestActionsWaitInOrderForTheEntryBeforeThem(t *testing.T) {
	j := new(fakeJournal)
	gate := NewGate(j)
	var done []string
	do := func(name string) { gate.Do(time.Time{}, func() { done = append(done, name) }) }
	expect := func(want ...string) {
		t.Helper()
		if !slices.Equal(done, want) {
			t.Fatalf("got %q, want %q", done, want)
		}
	}
	do("a")
	gate.Require(1)
	do("b")
	do("c")
	gate.Require(2)
	do("d")
	expect("a")
	j.safe = 1
	do("e")
	expect("a", "b", "c")
	j.safe = 2
	do("f")
	expect("a", "b", "c", "d", "e", "f")
}

// savesSurvived returns how many saves that each take a time the gate puts up with, out of 100.
func savesSurvived(each, callEvery time.Duration) int {
	j := new(fakeJournal)
	gate := NewGate(j)
	now := time.Unix(0, 0)
	for entry := 1; entry <= 100; entry++ {
		gate.Require(entry)
		for until := now.Add(each); !now.After(until); now = now.Add(callEvery) {
			gate.Do(now, func() {})
		}
		if j.givenUp != nil {
			return entry - 1
		}
		j.safe = entry
	}
	return 100
}

func TestASlowJournalIsGivenUp(t *testing.T) {
	const often = 10 * time.Millisecond
	for _, c := range []struct {
		what            string
		each, callEvery time.Duration
		want            int
	}{
		{"a disk that the delay hides", freeWait, often, 100},
		{"a disk that is always slow", freeWait + time.Second, often, 2},
		{"a disk that hangs", 5 * time.Second, often, 0},
		{"a process that is paused in every save", 25 * time.Second, 25 * time.Second, 12},
	} {
		if got := savesSurvived(c.each, c.callEvery); got != c.want {
			t.Errorf("%s lasted %d saves, want %d", c.what, got, c.want)
		}
	}
}
