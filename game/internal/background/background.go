// Package background gives a session its own goroutine, the loop, and keeps
// slow work off it. All of a session's state belongs to the loop, so none of it
// needs a lock. Nothing that runs on the loop may wait for a disk or a socket.
package background

import (
	"context"
	"sync"
	"time"
)

// IdleWake is the longest that a loop sleeps.
const IdleWake = 100 * time.Millisecond

// Loop runs orders one at a time. Its methods may be called from any goroutine.
type Loop struct {
	ctx     context.Context
	cancel  context.CancelFunc
	orders  chan func()
	woken   chan struct{}
	stopped chan struct{} // closed once no more orders will be run
	tasks   sync.WaitGroup
}

// NewLoop returns a loop that holds orders until Run is called.
func NewLoop() *Loop {
	ctx, cancel := context.WithCancel(context.Background())
	return &Loop{ctx: ctx, cancel: cancel, orders: make(chan func(), 32), woken: make(chan struct{}, 1), stopped: make(chan struct{})}
}

// Run runs orders until Stop. It calls advance after each order, and again when
// the time that advance returned has passed.
func (l *Loop) Run(advance func(now time.Time) time.Duration) {
	timer := time.NewTimer(0)
	for !l.Stopped() {
		select {
		case order := <-l.orders:
			order()
		case <-l.woken:
		case <-timer.C:
		}
		if !l.Stopped() {
			wake := advance(time.Now())
			timer.Reset(min(wake, IdleWake))
		}
	}
	close(l.stopped)
}

// Stop ends the loop after the order that it is running.
func (l *Loop) Stop() { l.cancel() }

// Stopped reports whether Stop has been called.
func (l *Loop) Stopped() bool { return l.ctx.Err() != nil }

// Context ends when the loop is stopped.
func (l *Loop) Context() context.Context { return l.ctx }

// Post queues an order, and reports false if the loop has stopped. It waits
// while the queue is full, so the loop itself must not call it.
func (l *Loop) Post(order func()) bool {
	select {
	case l.orders <- order:
		return !l.Stopped()
	case <-l.ctx.Done():
		return false
	}
}

// Wake has the loop advance soon. It never waits.
func (l *Loop) Wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// Go starts a task that [Loop.Wait] waits for.
func (l *Loop) Go(task func()) { l.tasks.Go(task) }

// Do runs slow work as a task. The work returns use, which then runs on the
// loop, and undo, which runs instead if the loop has stopped. Undo may be nil.
func (l *Loop) Do(work func(ctx context.Context) (use, undo func())) {
	l.Go(func() {
		use, undo := work(l.ctx)
		used := make(chan struct{})
		l.Post(func() {
			use()
			close(used)
		})
		select {
		case <-used:
		case <-l.stopped:
		}
		select {
		case <-used:
		default:
			if undo != nil {
				undo()
			}
		}
	})
}

// Wait returns when every task has finished, or after the limit.
func (l *Loop) Wait(limit time.Duration) {
	finished := make(chan struct{})
	go func() {
		l.tasks.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(limit):
	}
}
