package match

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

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
	watch    stopwatch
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
		s.post(func() { s.lost(err) })
	}()
	return s.Session
}

// listen passes the feed to the session until either ends.
func (s *spectating) listen(target, name string) error {
	// A spectator proves nothing, so it need not show who it is.
	_, key, _ := ed25519.GenerateKey(nil)
	e, invite, err := locate(s.ctx, target, Player{Key: key})
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	conn, hello, err := call(s.ctx, e, invite, lockstep.Hello{Name: name, Role: lockstep.Watching})
	if err != nil {
		return err
	}
	defer conn.Hangup()
	defer context.AfterFunc(s.ctx, conn.Hangup)()
	s.post(func() { s.status.Phase, s.status.Lobby.PeerName = Waiting, hello.Name })
	for {
		data, err := conn.Read(lockstep.MaxMessageSize)
		if errors.Is(err, link.ErrClosed) {
			return errors.New("the host has stopped showing matches")
		} else if err != nil {
			return errors.New("the connection to the host was lost")
		}
		s.post(func() { s.receive(data) })
	}
}

func (s *spectating) receive(data []byte) {
	if s.match != nil && !s.match.Closed() {
		s.match.Receive(data)
		return
	}
	if s.runOut(); s.ctx.Err() != nil {
		return
	}
	offer, agreement, err := lockstep.ReadBegin(data)
	var terms *Terms
	if err == nil {
		terms, err = termsOf(offer)
	}
	if err != nil {
		s.close(fmt.Errorf("the match cannot be watched: %w", err))
		return
	}
	t := terms.table(&agreement)
	s.match, s.saved = lockstep.NewSpectator(agreement, terms.Pack.Content), 0
	s.watch = stopwatch{speed: 1}
	s.begin(t, 0)
	s.choosePath()
	t.reached(s.match)
}

// runOut plays the rest of the match that has been received, at once.
func (s *spectating) runOut() {
	if s.match != nil {
		s.watch.set(s.table.st.Tick + s.match.Behind())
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
	if s.table.st.Tick >= s.until {
		return sim.Turn{}, false
	}
	return s.match.Next()
}

func (s *spectating) Reached(st *sim.State) { s.match.Reached(st) }

func (s *spectating) advance(now time.Time) (wake time.Duration) {
	if s.match == nil {
		return idleWake
	}
	t := s.table
	behind := s.match.Behind()
	newest := t.st.Tick + behind
	switch {
	case s.opts.Headless:
		s.watch.set(newest)
	case behind > skipAt:
		s.watch.set(newest - cushion)
	case !s.match.Closed():
		s.watch.speed = max(0.5, min(1+float64(behind-cushion)/40, 1.5))
	}
	s.until, wake = s.watch.read(now)
	s.watch.clock = min(s.watch.clock, time.Duration(newest+1)*lockstep.TickTime-1)
	if t.run(s); behind > skipAt && t.stage != nil {
		t.stage.jump(t.st)
	}
	s.status.Decks = t.replay.Decks
	s.show(min(s.watch.clock, time.Duration(t.st.Tick+1)*lockstep.TickTime-1), s.watch.speed)
	switch {
	case s.status.Result == nil && s.match.Finished():
		s.conclude(t.result(s.match))
	case s.status.Result == nil && t.st.Tick >= s.saved+10*sim.TicksPerSecond:
		s.saved = t.st.Tick
		s.record(s.snapshot())
	}
	if s.status.Result != nil && (s.opts.Headless || s.hostGone) {
		s.close(nil)
	}
	return wake
}

func (s *spectating) snapshot() *replay.Replay { return s.table.signed(s.match) }

func (*spectating) play(sim.Input) {}

func (s *spectating) quit() {
	if s.match != nil {
		s.match.Lost()
		s.runOut()
	}
	s.close(nil)
}

func (s *spectating) release() { <-s.hungUp }
