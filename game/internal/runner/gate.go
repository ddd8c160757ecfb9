package runner

import (
	"errors"
	"time"
)

// A wait for the journal of up to freeWait is hidden by the input delay and the
// prediction. What a match's waits take beyond that may add up to slowAllowance.
const (
	freeWait      = 200 * time.Millisecond
	slowAllowance = 2500 * time.Millisecond
)

var errSlowDisk = errors.New("the disk is too slow to keep its journal")

// Journal is what a [Gate] waits for. Its entries are numbered upward from 1.
type Journal interface {
	// Safe reports whether an entry is durable, or else the journal is deleted.
	Safe(entry int) bool
	// GiveUp starts to delete the journal.
	GiveUp(cause error)
}

// Gate is the write-ahead rule: whatever shows this side's signature to anyone
// waits, in order, until the journal that holds it is safe. So a process that
// crashes and rejoins knows all that it has signed. The gate gives up a journal
// that is too slow. If that cannot be deleted either, nothing passes any more.
// The zero Gate has no journal, and holds nothing back.
type Gate struct {
	journal  Journal
	required int
	held     []heldAction
	overtime time.Duration // of the allowance
	checked  time.Time     // up to when that has been counted
}

type heldAction struct {
	entry int
	since time.Time
	do    func()
}

// NewGate returns a gate that waits for a journal.
func NewGate(j Journal) Gate { return Gate{journal: j} }

// Require makes all later actions wait for an entry.
func (g *Gate) Require(entry int) { g.required = entry }

// Do runs an action now, or in a later call of Do once its entry is safe. Its
// owner calls it often, if only with nothing to send.
func (g *Gate) Do(now time.Time, action func()) {
	g.held = append(g.held, heldAction{g.required, now, action})
	for len(g.held) > 0 && (g.journal == nil || g.journal.Safe(g.held[0].entry)) {
		next := g.held[0]
		g.held = g.held[1:]
		next.do()
	}
	if waited := g.Waited(now); waited > freeWait {
		// A longer gap between calls means that the process was paused, which is not the disk's fault.
		g.overtime += min(waited-freeWait, now.Sub(g.checked), freeWait)
	}
	g.checked = now
	if g.overtime > slowAllowance && !g.Open() {
		g.journal.GiveUp(errSlowDisk)
	}
}

// Open reports whether nothing is being held.
func (g *Gate) Open() bool { return len(g.held) == 0 }

// Waited returns for how long the oldest action has been held.
func (g *Gate) Waited(now time.Time) time.Duration {
	if g.Open() {
		return 0
	}
	return now.Sub(g.held[0].since)
}
