package model

import "sync"

// Tasks runs slow work off the window's goroutine, and brings the results back to it.
type Tasks struct {
	mu       sync.Mutex
	results  []func()
	critical sync.WaitGroup
}

// Go runs work in the background. The function that it returns is run by a later [Tasks.Deliver].
func (t *Tasks) Go(work func() (then func())) { go func() { t.Post(work()) }() }

// GoCritical is Go for work that must finish before the game ends, such as writing a file.
func (t *Tasks) GoCritical(work func() (then func())) { t.critical.Go(func() { t.Post(work()) }) }

// Post has the next Deliver run a function, unless that is nil. Any goroutine may call it.
func (t *Tasks) Post(then func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if then != nil {
		t.results = append(t.results, then)
	}
}

// Deliver runs what has been posted. The window calls it at the start of each frame.
func (t *Tasks) Deliver() {
	t.mu.Lock()
	results := t.results
	t.results = nil
	t.mu.Unlock()
	for _, then := range results {
		then()
	}
}

// Wait returns when all critical work is done.
func (t *Tasks) Wait() { t.critical.Wait() }
