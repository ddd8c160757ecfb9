package journal

import (
	"sync"
	"time"
)

// Store is where a [Writer] keeps its entries. [File] is the real one, and describes the methods.
type Store interface {
	Save(Entry) error
	Erase() error
	Remove()
	Release()
}

// eraseAgainAfter is how often a journal that would not be deleted is tried again.
const eraseAgainAfter = time.Second

// Writer saves one match's entries on a goroutine of its own, so that they wait
// for no other file. When a save fails, or its owner tires of waiting, it erases
// the journal: a match that cannot be rejoined needs none.
type Writer struct {
	store   Store
	changed func()
	tasks   sync.WaitGroup
	closed  chan struct{}

	mu      sync.Mutex
	state   writerState
	waiting *Entry // the newest, if it has not been started on
	saving  bool
	taken   int // how many entries there have been
	durable int // how many of them the store has, or has a later one for
	notices []string
}

type writerState int

const (
	keeping writerState = iota
	erasing             // it has given up, and the journal may still be there
	erased
)

// NewWriter returns a writer. It calls changed, which must not wait, from
// another goroutine whenever Safe or TakeNotices may have a new answer.
func NewWriter(store Store, changed func()) *Writer {
	return &Writer{store: store, changed: changed, closed: make(chan struct{})}
}

// Save queues an entry in place of any that is still waiting, and returns its number for Safe.
func (w *Writer) Save(e Entry) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.taken++
	w.waiting = &e
	if w.state == keeping && !w.saving {
		w.saving = true
		w.tasks.Go(w.saveWaiting)
	}
	return w.taken
}

// Safe reports whether a crash can no longer bring back anything older than an
// entry: either that entry is durable, or there is no journal.
func (w *Writer) Safe(entry int) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.durable >= entry || w.state == erased
}

func (w *Writer) saveWaiting() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.waiting != nil && w.state == keeping {
		entry, number := *w.waiting, w.taken
		w.waiting = nil
		w.mu.Unlock()
		err := w.store.Save(entry)
		w.mu.Lock()
		if err == nil {
			w.durable = number
		} else {
			w.giveUp(err)
		}
		w.changed()
	}
	w.saving = false
}

// GiveUp stops saving, and starts to erase the journal.
func (w *Writer) GiveUp(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.giveUp(cause)
}

func (w *Writer) giveUp(cause error) {
	if w.state == keeping {
		w.notices = append(w.notices, "This match cannot be rejoined after a crash: "+cause.Error()+".")
		w.startErasing()
	}
}

// Discard is GiveUp for a match that has nothing left to rejoin. It returns a
// number for Safe, which holds once the journal is gone.
func (w *Writer) Discard() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.state == keeping {
		w.startErasing()
	}
	w.taken++
	return w.taken
}

func (w *Writer) startErasing() {
	w.state = erasing
	w.tasks.Go(w.erase)
}

func (w *Writer) erase() {
	err := w.store.Erase()
	if err != nil {
		w.update(func() {
			w.notices = append(w.notices, "The match cannot go on until its journal can be deleted: "+err.Error()+".")
		})
	}
	for err != nil {
		select {
		case <-w.closed:
			return
		case <-time.After(eraseAgainAfter):
			err = w.store.Erase()
		}
	}
	w.update(func() { w.state = erased })
}

func (w *Writer) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.changed()
}

// TakeNotices returns what the player should be told since the last call.
func (w *Writer) TakeNotices() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	notices := w.notices
	w.notices = nil
	return notices
}

// Close removes the journal of a match that is over. It waits for the disk, and
// only TakeNotices may follow it.
func (w *Writer) Close() {
	w.update(func() { w.waiting = nil })
	w.stop()
	w.store.Remove()
}

// Leave is like Close, but finishes saving, and leaves the journal for another process.
func (w *Writer) Leave() {
	w.stop()
	w.store.Release()
}

func (w *Writer) stop() {
	close(w.closed)
	w.tasks.Wait()
}
