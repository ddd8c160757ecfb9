// Package room is a hub that does not play. It seats callers two at a time and
// referees their matches, each with its own protocol, runner, journal and
// spectators. It owns the queue and the connections. It must not judge a match
// itself: who has won or forfeited is for package lockstep.
package room

import (
	"crypto/ed25519"
	"log/slog"
	"slices"
	"time"

	"bridgehead/game/internal/background"
	"bridgehead/game/internal/filewriter"
	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/reachability"
	"bridgehead/game/internal/runner"
	"bridgehead/net/lockstep"
	"bridgehead/net/reach"
)

// The limits of a room. With its spectators and the callers that have not yet
// said hello, they keep within the connections that an endpoint holds.
const (
	MaxMatches = 32               // being agreed or played at once
	MaxQueued  = 32               // callers waiting for a free seat
	ReadyTime  = 90 * time.Second // from being seated until the match is agreed
	// maxSettled bounds the matches that are over and kept for a player who may yet call back for the ruling.
	maxSettled = 128
)

// Config is what a room needs from its session.
type Config struct {
	Loop  *background.Loop
	Files *filewriter.Writer
	Log   *slog.Logger
	Key   ed25519.PrivateKey
	Name  string
	Terms *lobby.Terms
	// Folder holds the journals. With none, the matches do not outlive the process.
	Folder string
	// ReplayPath names the file of a match that is starting, or none.
	ReplayPath func(date time.Time, names [2]string) string
	// Notify tells the room's owner a sentence, on the loop.
	Notify func(text string)
	// Ruled is told each match's end, off the loop, with the file that holds it, if any.
	Ruled func(end runner.Ending, path string)
}

// Room is the callers and the matches. Its methods are for the loop only, or for before the loop starts.
type Room struct {
	Reach *reachability.Manager

	cfg      Config
	epoch    time.Time // that the protocol's times count from
	queue    []*caller // longest waiting first
	matches  []*match  // oldest first
	audience audience
	serial   int32 // of the last offer
}

// New returns a room with no socket.
func New(cfg Config) *Room {
	r := &Room{cfg: cfg, epoch: time.Now(), audience: audience{loop: cfg.Loop}}
	r.Reach = reachability.New(reachability.Config{
		Loop: cfg.Loop, Log: cfg.Log, Key: cfg.Key, Greet: r.greet, Notify: cfg.Notify,
	})
	return r
}

func (r *Room) now() time.Duration { return time.Since(r.epoch) }

// SetDoors says whom the room admits, and starts the ways of being reached that they allow.
func (r *Room) SetDoors(doors reachability.Doors) {
	r.Reach.SetDoors(doors)
	terms := r.cfg.Terms
	r.Reach.Advertise(reach.Advert{Name: r.cfg.Name, Mode: terms.Mode.ID, Protocol: refereeProtocol, Rules: terms.RulesVersion()})
}

// Spectators returns how many are watching.
func (r *Room) Spectators() int { return r.audience.count() }

// Advance does whatever is due, and returns how long the room can then be left.
func (r *Room) Advance(now time.Time) time.Duration {
	wake := background.IdleWake
	for _, m := range r.matches {
		if !now.Before(m.due) || !m.journal.Open() {
			m.due = now.Add(min(m.advance(now), background.IdleWake))
		}
		wake = min(wake, m.due.Sub(now))
	}
	if r.count(settled) > maxSettled {
		r.matches[slices.IndexFunc(r.matches, func(m *match) bool { return m.state == settled })].close()
	}
	r.matches = slices.DeleteFunc(r.matches, func(m *match) bool { return m.state == closed })
	for len(r.queue) >= seats && r.count(agreeing)+r.count(playing) < MaxMatches {
		r.matches = append(r.matches, r.seat(slices.Clone(r.queue[:seats]), now))
		r.queue = r.queue[seats:]
		wake = 0
	}
	return wake
}

func (r *Room) count(state matchState) (n int) {
	for _, m := range r.matches {
		if m.state == state {
			n++
		}
	}
	return n
}

// Stop ends the room's part in this process. The matches in play are left as a
// crash would leave them, so that their players wait for the room to come back.
func (r *Room) Stop() {
	for _, m := range r.matches {
		m.suspend()
	}
	for _, c := range r.queue {
		c.conns.Close()
	}
	r.audience.close()
	r.Reach.Stop()
}

// refereeProtocol is the first version of the protocol that has a referee.
const refereeProtocol = 2

func (r *Room) hello(to lockstep.Hello) []byte {
	return lockstep.Hello{Name: r.cfg.Name, Role: to.Role, Protocol: to.Protocol, Referee: true}.Encode()
}
