package spectators

import (
	"context"
	"crypto/ed25519"
	"errors"
	"time"

	"bridgehead/game/internal/dial"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// Patience is how long a spectator redials a silent host: a little longer than its opponent does.
const Patience = 65 * time.Second

// checkEvery is how often a spectator looks whether its host has gone silent.
const checkEvery = 250 * time.Millisecond

var (
	errStopped = errors.New("the host has stopped showing matches")
	errLost    = errors.New("the connection to the host was lost")
)

// Listener is told what [Follow] hears, in order. Its methods may wait, which holds up the feed.
type Listener interface {
	// Connected says that the host has answered. The feed of its current match follows, from the start.
	Connected(hostName string)
	Received(message []byte)
}

// Follow is the watching end of a [Broadcast]. It passes on the feed of a host at
// an address or by an invite, and redials if the host goes silent. It returns why it stopped.
func Follow(ctx context.Context, target, name string, to Listener) error {
	// A spectator proves nothing, so it need not show who it is.
	_, key, _ := ed25519.GenerateKey(nil)
	e, invite, err := dial.Locate(ctx, target, key)
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	f := follower{endpoint: e, host: invite, hello: lockstep.Hello{Name: name, Role: lockstep.Watching}, listener: to}
	conn, answer, err := dial.Call(ctx, e, f.host, f.hello)
	if err != nil {
		return err
	}
	f.host.Key = conn.PeerKey() // whoever answers a redial must be the same host
	to.Connected(answer.Name)
	for {
		conn, err = f.follow(ctx, conn)
		if err != nil {
			return err
		}
		to.Connected(answer.Name)
	}
}

type follower struct {
	endpoint *link.Endpoint
	host     link.Invite
	hello    lockstep.Hello
	listener Listener
}

// follow reads a connection until another has taken its place, and returns that one.
func (f *follower) follow(ctx context.Context, conn *link.Conn) (*link.Conn, error) {
	reading, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		if err := f.read(conn); errors.Is(err, link.ErrClosed) {
			stop(errStopped)
		}
	}()
	next, err := f.replace(reading, conn)
	conn.Hangup()
	<-finished
	return next, err
}

func (f *follower) read(conn *link.Conn) error {
	for {
		message, err := conn.Read(lockstep.MaxMessageSize)
		if err != nil {
			return err
		}
		f.listener.Received(message)
	}
}

// replace waits for a connection to go silent, and then dials until the host
// answers. The old connection is kept meanwhile, in case it comes back to life.
func (f *follower) replace(ctx context.Context, old *link.Conn) (*link.Conn, error) {
	for old.Silence() < Patience {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(checkEvery):
		}
		if old.Silence() < lockstep.RedialAfter {
			continue
		}
		next, _, err := dial.Call(ctx, f.endpoint, f.host, f.hello)
		switch {
		case err == nil && old.Silence() >= lockstep.RedialAfter:
			return next, nil
		case err == nil:
			next.Hangup()
		case errors.Is(err, lockstep.InviteOnly), errors.Is(err, lockstep.NoSpectators), errors.Is(err, lockstep.UpdateTheGame):
			return nil, err
		}
	}
	return nil, errLost
}
