package match

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"bridgehead/game/internal/background"
	"bridgehead/game/internal/dial"
	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/runner"
	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// A spectator shows the match cushion ticks late, to ride out jitter, and skips
// ahead when it is more than skipAt behind.
const (
	cushion = 5
	skipAt  = 30
)

// spectating is the driver of a session that follows a host's feed.
type spectating struct {
	*Session
	match    *lockstep.Spectator
	watch    runner.Stopwatch
	until    sim.Tick
	saved    sim.Tick
	hostGone bool
	hungUp   chan struct{}
}

// Spectate follows the matches of a host at an address or by an invite.
func Spectate(target, name string, opts Options) *Session {
	s := &spectating{Session: newSession(opts), hungUp: make(chan struct{})}
	s.status.Watching = true
	s.start(s)
	go func() {
		defer close(s.hungUp)
		err := s.listen(target, name)
		s.loop.Post(func() { s.lost(err) })
	}()
	return s.Session
}

// listen passes the feed to the session until either ends.
func (s *spectating) listen(target, name string) error {
	// A spectator proves nothing, so it need not show who it is.
	_, key, _ := ed25519.GenerateKey(nil)
	e, invite, err := dial.Locate(s.loop.Context(), target, key)
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	conn, hello, err := dial.Call(s.loop.Context(), e, invite, lockstep.Hello{Name: name, Role: lockstep.Watching})
	if err != nil {
		return err
	}
	defer conn.Hangup()
	defer context.AfterFunc(s.loop.Context(), conn.Hangup)()
	s.loop.Post(func() { s.status.Phase, s.status.Lobby.PeerName = Waiting, hello.Name })
	for {
		data, err := conn.Read(lockstep.MaxMessageSize)
		if errors.Is(err, link.ErrClosed) {
			return errors.New("the host has stopped showing matches")
		} else if err != nil {
			return errors.New("the connection to the host was lost")
		}
		s.loop.Post(func() { s.receive(data) })
	}
}

func (s *spectating) receive(data []byte) {
	if s.match != nil && !s.match.Closed() {
		s.match.Receive(data)
		return
	}
	s.runOut()
	if s.loop.Stopped() {
		return
	}
	offer, agreement, err := lockstep.ReadBegin(data)
	var terms *lobby.Terms
	if err == nil {
		terms, err = lobby.Compile(offer)
	}
	if err != nil {
		s.close(fmt.Errorf("the match cannot be watched: %w", err))
		return
	}
	r := runner.NewSigned(terms.AgreedSetup(&agreement))
	r.Replay.Date = time.Now()
	s.match, s.saved = lockstep.NewSpectator(agreement, terms.Pack.Content), 0
	s.watch = runner.Stopwatch{Speed: 1}
	s.begin(r, 0, s.replayPath(r.Replay))
	r.Start(s.match)
}

// runOut plays the rest of the match that has been received, at once.
func (s *spectating) runOut() {
	if s.match != nil {
		s.watch.Set(s.runner.State.Tick + s.match.Behind())
		s.advance(time.Now())
	}
}

func (s *spectating) lost(cause error) {
	if s.match == nil {
		s.close(cause)
		return
	}
	s.hostGone = true
	s.match.Lost()
}

func (s *spectating) Next() (sim.Turn, bool) {
	if s.runner.State.Tick >= s.until {
		return sim.Turn{}, false
	}
	return s.match.Next()
}

func (s *spectating) Reached(st *sim.State) { s.match.Reached(st) }

func (s *spectating) advance(now time.Time) (wake time.Duration) {
	if s.match == nil {
		return background.IdleWake
	}
	r := s.runner
	behind := s.match.Behind()
	newest := r.State.Tick + behind
	switch {
	case s.opts.Headless:
		s.watch.Set(newest)
	case behind > skipAt:
		s.watch.Set(newest - cushion)
	case !s.match.Closed():
		s.watch.Speed = max(0.5, min(1+float64(behind-cushion)/40, 1.5))
	}
	s.until, wake = s.watch.Read(now)
	s.watch.Clock = s.watch.Within(newest)
	r.Run(s)
	if behind > skipAt {
		r.Jump()
	}
	s.status.Decks = r.Replay.Decks
	s.show(s.watch.Within(r.State.Tick), s.watch.Speed)
	switch {
	case s.status.Result == nil && s.match.Finished():
		s.conclude(resultOf(r.Ending(s.match)))
	case s.status.Result == nil && r.State.Tick >= s.saved+10*sim.TicksPerSecond:
		s.saved = r.State.Tick
		s.record(s.snapshot())
	}
	if s.status.Result != nil && (s.opts.Headless || s.hostGone) {
		s.close(nil)
	}
	return wake
}

func (s *spectating) snapshot() *replay.Replay { return s.runner.SignedSnapshot(s.match) }

func (*spectating) play(sim.Input) {}

func (s *spectating) quit() {
	if s.match != nil {
		s.match.Lost()
		s.runOut()
	}
	s.close(nil)
}

func (s *spectating) release() { <-s.hungUp }
