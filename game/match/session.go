package match

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/sim"
)

// Options is what every kind of session may be given.
type Options struct {
	Home     *profile.Home // where replays, history and journals go; nil keeps none
	Record   string        // a file for the replay, in place of one in the Home
	Headless bool          // nobody is looking, and the session ends with its first match
	Log      *slog.Logger  // nothing private is written to it
	// Panic, if set, is called on the session's goroutine when that is
	// panicking, with the match so far. The panic then goes on.
	Panic func(Moment)
}

// driver is the part of a session that differs with the source of its turns.
// All its methods run on the session's goroutine.
type driver interface {
	// advance does whatever is due, and returns how long it can then be left.
	advance(now time.Time) time.Duration
	play(in sim.Input)
	// quit starts to wind the session up; the driver calls close when it has.
	quit()
	snapshot() *replay.Replay
	// release frees what the driver holds, once the session has closed.
	release()
}

// Session is one or more matches running on their own goroutine. Its methods
// may be called from any other, and those that give an order return at once.
type Session struct {
	opts    Options
	orders  chan func()
	ctx     context.Context // ends when the session closes
	cancel  context.CancelFunc
	stopped chan struct{} // closed once no more orders will be run
	done    chan struct{}

	// These belong to the session's goroutine.
	driver  driver
	status  Status
	table   *table
	pending []sim.Input
	emotes  []Emote
	scribe  *scribe
	path    string // of the current match's replay

	mu      sync.Mutex
	changed sync.Cond
	shared  Picture
}

const (
	idleWake   = 100 * time.Millisecond
	maxNotices = 100
)

func newSession(opts Options) *Session {
	if opts.Log == nil {
		opts.Log = slog.New(slog.DiscardHandler)
	}
	s := &Session{opts: opts, orders: make(chan func(), 32), stopped: make(chan struct{}), done: make(chan struct{}), scribe: newScribe()}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.changed.L = &s.mu
	return s
}

func (s *Session) start(d driver) {
	s.driver = d
	s.publish(time.Now())
	go s.loop()
}

func (s *Session) loop() {
	finished := false
	defer func() {
		if !finished && s.opts.Panic != nil {
			s.opts.Panic(s.moment())
		}
	}()
	timer := time.NewTimer(0)
	for s.ctx.Err() == nil {
		select {
		case order := <-s.orders:
			order()
		case <-timer.C:
		}
		if now := time.Now(); s.ctx.Err() == nil {
			timer.Reset(min(s.driver.advance(now), idleWake))
			s.publish(now)
		}
	}
	close(s.stopped)
	s.driver.release()
	if s.scribe.wait(); s.status.Result != nil && s.scribe.failed(s.status.Result.Path) {
		unsaved := *s.status.Result
		unsaved.Path, s.status.Result = "", &unsaved
	}
	s.status.Phase, finished = Closed, true
	s.publish(time.Now())
	close(s.done)
}

// close ends the session, with the error if it did not end in good order.
func (s *Session) close(err error) {
	if s.ctx.Err() == nil {
		s.status.Err = err
		s.cancel()
	}
}

// post has the session's goroutine run an order, unless the session has closed.
func (s *Session) post(order func()) bool {
	select {
	case s.orders <- order:
		return true
	case <-s.ctx.Done():
		return false
	}
}

func (s *Session) notify(text string) {
	if old, n := s.status.notices, len(s.status.notices); n == 0 || old[n-1] != text {
		s.status.notices = append(slices.Clip(old[max(0, n+1-maxNotices):]), text)
		s.status.Noticed++
	}
}

// begin puts a new match on the table, seen from a seat.
func (s *Session) begin(t *table, seat sim.Seat) {
	if t.replay.Date.IsZero() {
		t.replay.Date = time.Now()
	}
	if !s.opts.Headless {
		t.stage = newStage(t.st, seat)
	}
	s.table, s.pending = t, s.pending[:0]
	s.status.Phase, s.status.Result, s.status.Round = Playing, nil, s.status.Round+1
	s.status.Setup, s.status.Seat, s.status.Decks, s.status.Delay = &t.replay.Setup, seat, t.decks, t.delay
	s.opts.Log.Info("match began", "mode", t.replay.Mode.ID, "map", t.replay.Map.ID, "seed", t.replay.Seed, "seat", seat, "delay", t.delay)
}

// Wait returns the status as soon as it satisfies a test, or the session has closed.
func (s *Session) Wait(until func(Status) bool) Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.shared.Phase != Closed && !until(s.shared.Status) {
		s.changed.Wait()
	}
	return s.shared.Status
}

// Status returns the status as it is now.
func (s *Session) Status() Status { return s.Wait(func(Status) bool { return true }) }

// Play makes a play. The session sets its Tick and, except in a sandbox, its Seat.
func (s *Session) Play(in sim.Input) { s.post(func() { s.driver.play(in) }) }

// Resign gives up the match in play.
func (s *Session) Resign() {
	s.post(func() { s.driver.play(sim.Input{Seat: s.status.Seat, Slot: sim.Resign}) })
}

// Quit resigns any match in play and closes the session. Done tells when it has.
func (s *Session) Quit() { s.post(func() { s.driver.quit() }) }

// Done is closed when the session has closed and its files are written.
func (s *Session) Done() <-chan struct{} { return s.done }
