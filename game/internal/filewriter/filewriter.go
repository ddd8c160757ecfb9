// Package filewriter writes files in order on a goroutine of its own, so that a
// slow or full disk cannot stall a match. It does not know what the files hold,
// and promises nothing about when one is written: what must be on disk before a
// packet leaves belongs in package journal.
package filewriter

import (
	"slices"
	"sync"
)

// Writer is a queue of writes. Its methods may be called from any goroutine.
type Writer struct {
	mu       sync.Mutex
	idle     sync.Cond
	queue    []job
	busy     bool
	failing  map[string]bool // by name
	detached sync.WaitGroup
	failures []string // that have not been taken
}

type job struct {
	name, consequence string
	write             func() error
}

// New returns an idle writer.
func New() *Writer {
	w := &Writer{failing: map[string]bool{}}
	w.idle.L = &w.mu
	return w
}

// Queue adds a write, in place of any of the same name that is still waiting.
// The consequence is what the player is told if it fails, once for a run of failures.
func (w *Writer) Queue(name, consequence string, write func() error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if i := slices.IndexFunc(w.queue, func(j job) bool { return j.name == name }); i >= 0 && name != "" {
		w.queue[i].write = write
	} else {
		w.queue = append(w.queue, job{name, consequence, write})
	}
	if !w.busy {
		w.busy = true
		go w.work()
	}
}

// Then runs a task after the writes that are queued, and before any later ones.
func (w *Writer) Then(task func()) {
	w.Queue("", "", func() error {
		task()
		return nil
	})
}

// Detach starts a task after the writes that are queued. Later ones do not wait for it, but Wait does.
func (w *Writer) Detach(task func()) { w.Then(func() { w.detached.Go(task) }) }

func (w *Writer) work() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.queue) > 0 {
		j := w.queue[0]
		w.queue = w.queue[1:]
		w.mu.Unlock()
		err := j.write()
		w.mu.Lock()
		switch {
		case err == nil:
			delete(w.failing, j.name)
		case !w.failing[j.name]:
			w.failing[j.name] = true
			w.failures = append(w.failures, j.consequence+": "+err.Error()+".")
		}
	}
	w.busy = false
	w.idle.Broadcast()
}

// TakeFailures returns a sentence for each write that has begun to fail since the last call.
func (w *Writer) TakeFailures() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	failures := w.failures
	w.failures = nil
	return failures
}

// Failed reports whether the last write of a name failed.
func (w *Writer) Failed(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.failing[name]
}

// Wait returns once every write and task is done.
func (w *Writer) Wait() {
	w.mu.Lock()
	for w.busy {
		w.idle.Wait()
	}
	w.mu.Unlock()
	w.detached.Wait()
}
