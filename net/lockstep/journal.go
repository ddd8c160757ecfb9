package lockstep

import (
	"crypto/ed25519"
	"io"
	"time"

	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Journal is what a player needs to rejoin after its process has died. It holds
// the sealed deck, so it is private. It may lag behind the match as far as
// [Peer.MustSync] allows: the other side supplies the rest.
type Journal struct {
	Offer     Offer           `json:"offer"`
	Agreement proof.Agreement `json:"agreement"`
	Party     int             `json:"party"`
	Sealed    proof.Sealed    `json:"sealed"`
	Life      int32           `json:"life"` // how many times this side has restarted
	Logs      [2]Log          `json:"logs"`
	Agreed    *proof.Pair     `json:"agreed"`
	Saved     []byte          `json:"saved,omitempty"` // in place of Agreement to Agreed, after protocol 1
}

// Journal returns the match so far. Nothing in it changes afterwards.
func (m *Match) Journal() Journal { return m.exchange.journal() }

// Journal returns what must be stored in order to rejoin, or false if there is nothing to rejoin.
func (p *Peer) Journal() (Journal, bool) {
	if !p.playing() {
		return p.version.journal()
	}
	return p.match.Journal(), true
}

// MustSync returns a count. Whenever it has risen, [Peer.Journal] must be safely
// stored before any packet that has been flushed since is sent. Otherwise a
// crash could make this side sign two things that contradict each other.
func (p *Peer) MustSync() int { return p.out.syncs }

// Rejoin returns an end that takes up a journal's match once it is connected.
// Its own journal must be stored before it sends anything, so that no two
// restarts share a Life.
func Rejoin(j Journal, key ed25519.PrivateKey, content *sim.Content, random io.Reader, now time.Duration) (*Peer, error) {
	if j.Saved != nil {
		return rejoin2(j, key, content, random, now)
	}
	return rejoin1(j, key, content, random, now)
}
