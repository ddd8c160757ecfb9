// Package spectators sends a feed to the connections that watch it. Each has a
// goroutine that reads the feed at its own pace, so one that is stuck holds up
// nobody else. The package must not read the feed's messages or decide who may watch.
package spectators

import (
	"sync"

	"bridgehead/game/internal/background"
	"bridgehead/net/link"
)

// Max bounds the spectators of one feed.
const Max = 64

// Broadcast is the feed of one match after another, and those who watch it.
type Broadcast struct {
	loop *background.Loop

	mu       sync.Mutex
	changed  sync.Cond
	current  *feed
	closed   bool
	watching map[*link.Conn]bool
}

// feed is the messages of one match. A spectator who comes late starts at the
// current feed, and earlier ones are freed once nobody is reading them.
type feed struct {
	messages [][]byte
	next     *feed
}

// New returns a broadcast whose senders are tasks of a loop.
func New(loop *background.Loop) *Broadcast {
	b := &Broadcast{loop: loop, current: new(feed), watching: map[*link.Conn]bool{}}
	b.changed.L = &b.mu
	return b
}

// Publish takes all of the current match's messages so far. The list may only grow.
func (b *Broadcast) Publish(messages [][]byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(messages) > len(b.current.messages) {
		b.current.messages = messages
		b.changed.Broadcast()
	}
}

// EndMatch ends the current match's feed, and begins an empty one.
func (b *Broadcast) EndMatch() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.current.next = new(feed)
	b.current = b.current.next
	b.changed.Broadcast()
}

// Count returns how many are watching.
func (b *Broadcast) Count() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.watching)
}

// Add takes over a connection. It sends the answer to its hello, and then the
// current match from its start.
func (b *Broadcast) Add(conn *link.Conn, answer []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.watching[conn] = true
	at := &cursor{feed: b.current}
	go b.awaitLeaving(conn)
	b.loop.Go(func() {
		defer conn.Close()
		for batch := [][]byte{answer}; len(batch) > 0; batch = b.await(conn, at) {
			if err := conn.Write(batch...); err != nil {
				return
			}
		}
	})
}

func (b *Broadcast) awaitLeaving(conn *link.Conn) {
	_, _ = conn.Read(0) // a spectator has nothing to say, so this returns when it goes
	conn.Hangup()
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.watching, conn)
	b.changed.Broadcast()
}

// cursor is how far one spectator has been sent.
type cursor struct {
	feed *feed
	sent int
}

// await returns the next messages for a spectator, or none if there will be no more.
func (b *Broadcast) await(conn *link.Conn, at *cursor) [][]byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.watching[conn] {
		switch {
		case at.sent < len(at.feed.messages):
			batch := at.feed.messages[at.sent:]
			at.sent += len(batch)
			return batch
		case at.feed.next != nil:
			*at = cursor{feed: at.feed.next}
		case b.closed:
			return nil
		default:
			b.changed.Wait()
		}
	}
	return nil
}

// Close lets each spectator go once it has been sent everything.
func (b *Broadcast) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.changed.Broadcast()
}

// Dismiss sends every spectator away now.
func (b *Broadcast) Dismiss() { b.each((*link.Conn).Hangup) }

// Abort drops every spectator as a crash would, so that it redials.
func (b *Broadcast) Abort() { b.each((*link.Conn).Abort) }

// Require sends away the spectators that cannot read the feed of a protocol.
func (b *Broadcast) Require(protocol int) {
	b.each(func(conn *link.Conn) {
		if conn.Protocol() < protocol {
			conn.Hangup()
		}
	})
}

// each does something to every spectator's connection, and does not wait for it.
func (b *Broadcast) each(do func(*link.Conn)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for conn := range b.watching {
		b.loop.Go(func() { do(conn) })
	}
}
