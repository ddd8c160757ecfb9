package match

import (
	"sync"

	"bridgehead/net/link"
)

// maxSpectators bounds a host's spectators.
const maxSpectators = 64

// gallery sends the feed to spectators. Each has a goroutine that reads the
// feed at its own pace, so one that is stuck holds up nobody else.
type gallery struct {
	mu      sync.Mutex
	grown   sync.Cond
	current *reel
	closed  bool
	seated  map[*link.Conn]bool
	leaving sync.WaitGroup
}

// reel is the feed of one match. A spectator who comes late starts at the
// current reel, and earlier ones are freed once nobody is reading them.
type reel struct {
	messages [][]byte
	next     *reel
}

func newGallery() *gallery {
	g := &gallery{current: new(reel), seated: map[*link.Conn]bool{}}
	g.grown.L = &g.mu
	return g
}

func (g *gallery) change(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
	g.grown.Broadcast()
}

// show brings the current reel up to a match's feed.
func (g *gallery) show(feed [][]byte) {
	if len(feed) > len(g.current.messages) { // only the caller's goroutine changes these
		g.change(func() { g.current.messages = feed })
	}
}

// nextReel ends the current match's feed.
func (g *gallery) nextReel() {
	g.change(func() {
		g.current.next = new(reel)
		g.current = g.current.next
	})
}

func (g *gallery) count() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.seated)
}

func (g *gallery) seat(conn *link.Conn, hello []byte) {
	start := g.current
	g.change(func() { g.seated[conn] = true })
	go func() {
		_, _ = conn.Read(0) // a spectator has nothing to say, so this waits for it to go
		conn.Hangup()
		g.change(func() { delete(g.seated, conn) })
	}()
	g.leaving.Go(func() {
		defer conn.Close()
		r, sent := start, 0
		for batch := [][]byte{hello}; len(batch) > 0 && conn.Write(batch...) == nil; {
			g.mu.Lock()
			for sent == len(r.messages) && g.seated[conn] && (r.next != nil || !g.closed) {
				if r.next == nil {
					g.grown.Wait()
				} else {
					r, sent = r.next, 0
				}
			}
			batch, sent = r.messages[sent:], len(r.messages)
			g.mu.Unlock()
		}
	})
}

// close lets each spectator go once it has been sent everything.
func (g *gallery) close() { g.change(func() { g.closed = true }) }

// dismiss sends every spectator away now.
func (g *gallery) dismiss() {
	g.change(func() {
		for conn := range g.seated {
			go conn.Hangup()
		}
	})
}
