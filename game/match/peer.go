package match

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/net/reach"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// Player is who sits at this end of a peer match.
type Player struct {
	Key  ed25519.PrivateKey
	Name string
	// Bot, if set, plays the seat, and takes any offer with the deck that Deck
	// picks from the offer's pack.
	Bot      bot.Level
	Deck     func(*pack.Pack) (sim.Deck, error)
	DesyncAt sim.Tick // if not zero, the tick of the deliberate bug
	Servers  reach.Servers
}

// Peer is a session with another player, as host or as guest.
type Peer struct {
	*Session
	player  Player
	party   int
	hosting hosting
	invite  link.Invite // that a guest was given
	epoch   time.Time
	gallery *gallery
	reach   reaching
	chores  sync.WaitGroup // goroutines that must finish before the process may

	endpoints []*link.Endpoint // the first is the socket; any others are punched paths
	route     *link.Endpoint   // the one that the peer was last reached on
	addresses []netip.AddrPort // where the peer may be, likeliest first
	lines     []*line          // all are read; the last is written to
	dialled   time.Time
	sentMark  int64

	peer    *lockstep.Peer // nil without an opponent
	peerKey proof.Key
	met     time.Time
	terms   *Terms
	serial  int32 // of the offer that terms was compiled from

	match   *lockstep.Match // the one on the table
	live    bool            // it has not finished
	keeper  keeper
	quitBy  time.Time
	stalled bool
}

// An old line is kept for a while, since the two sides may each dial at once
// and each write to its own.
const maxLines = 3

// A quitter waits quitTime for its resignation to be signed, or less if the
// peer is silent. A host with no window waits lobbyTime for its guest to be ready.
const (
	quitTime  = 6 * time.Second
	lobbyTime = 3 * time.Minute
)

func newPeer(player Player, party int, opts Options) *Peer {
	player.Name = proof.CleanName(player.Name)
	p := &Peer{Session: newSession(opts), player: player, party: party, epoch: time.Now(), gallery: newGallery()}
	p.status.Lobby.Host = party == proof.Host
	return p
}

func (p *Peer) now() time.Duration { return time.Since(p.epoch) }

func (p *Peer) quitting() bool { return !p.quitBy.IsZero() }

func (p *Peer) addEndpoint(e *link.Endpoint) {
	p.endpoints = append(p.endpoints, e)
	go p.door(e)
}

// meet opens the lobby with the player at the other end of a connection.
func (p *Peer) meet(conn *link.Conn, name string, invited bool) *line {
	p.peerKey, p.met, p.serial, p.addresses = proof.Key(conn.PeerKey()), time.Now(), 0, nil
	p.peer = lockstep.NewPeer(lockstep.Config{
		Party: p.party, Key: p.player.Key, Name: p.player.Name, PeerKey: p.peerKey, PeerName: name, Random: rand.Reader,
	}, p.now())
	p.status.Phase = InLobby
	p.status.Lobby = Lobby{Host: p.party == proof.Host, PeerName: name, Terms: p.terms}
	if !invited {
		p.status.Lobby.Phrase = proof.Phrase(proof.KeyOf(p.player.Key), p.peerKey)
	}
	p.stopAdvert()
	return p.addLine(conn)
}

func (p *Peer) addLine(conn *link.Conn) *line {
	l := newLine(conn,
		func(l *line, packet lockstep.Packet) { p.post(func() { p.receive(l, packet) }) },
		func(l *line, err error) { p.post(func() { p.lineLost(l, err) }) })
	if p.lines = append(p.lines, l); len(p.lines) > maxLines {
		p.lines[0].drop()
		p.lines = p.lines[1:]
	}
	p.route, p.status.Lobby.Path = conn.Endpoint(), p.pathOf(conn)
	p.learn(conn.PeerAddr())
	p.opts.Log.Info("connected", "path", p.status.Lobby.Path)
	return l
}

// learn notes where the peer was last heard from, to dial it there if need be.
func (p *Peer) learn(addr netip.AddrPort) {
	if len(p.addresses) == 0 || p.addresses[0] != addr {
		others := slices.DeleteFunc(slices.Clone(p.addresses), func(a netip.AddrPort) bool { return a == addr })
		p.addresses = append([]netip.AddrPort{addr}, others[:min(len(others), link.MaxAddresses)]...)
	}
}

func (p *Peer) receive(l *line, packet lockstep.Packet) {
	if slices.Contains(p.lines, l) {
		if err := p.peer.Receive(p.now(), packet); err != nil {
			p.part(err)
		}
	}
}

func (p *Peer) lineLost(l *line, cause error) {
	i := slices.Index(p.lines, l)
	if i < 0 {
		return
	}
	l.drop()
	p.lines = slices.Delete(p.lines, i, i+1)
	p.opts.Log.Info("connection ended", "in_good_order", errors.Is(cause, link.ErrClosed))
	switch {
	case errors.Is(cause, link.ErrClosed):
		if err := p.peer.Lost(); err != nil {
			p.part(err)
		}
	case !p.live && len(p.lines) == 0:
		p.part(errors.New("the connection to the other player was lost"))
	case p.live && len(p.lines) > 0 && i == len(p.lines):
		p.match.Reconnected()
	}
}

// part ends things with the current opponent. A host then waits for another.
func (p *Peer) part(cause error) {
	if p.peer != nil {
		p.peer.Leave()
		p.flush()
	}
	for _, l := range p.lines {
		l.finish()
		p.chores.Go(func() { <-l.conn.Done() })
	}
	p.peer, p.lines = nil, nil
	over := p.quitting() || p.opts.Headless && p.status.Round > 0
	switch {
	case over:
		p.close(nil)
	case p.party == proof.Guest:
		p.close(cause)
	default:
		p.notify(Sentence(cause))
		p.status.Phase, p.status.Lobby = Waiting, Lobby{Host: true, Terms: p.terms}
		p.reopen()
	}
}

func (p *Peer) flush() {
	for _, packet := range p.peer.Flush() {
		if len(p.lines) > 0 {
			p.lines[len(p.lines)-1].send(packet)
		}
	}
}

func (p *Peer) advance(now time.Time) time.Duration {
	p.status.Spectators = p.gallery.count()
	if p.peer == nil {
		return idleWake
	}
	if n := len(p.lines); n > 0 {
		p.status.Ping = p.lines[n-1].conn.RoundTrip()
		p.learn(p.lines[n-1].conn.PeerAddr())
	}
	for _, index := range p.peer.TakeEmotes() {
		p.emotes = append(p.emotes, Emote{Index: index})
	}
	if m := p.peer.Match(); m != p.match && m != nil && !m.Finished() {
		p.sit(m)
	}
	err := p.peer.Advance(p.now(), p.status.Ping)
	if p.live {
		return p.advanceMatch(now)
	}
	if err == nil {
		err = p.advanceLobby(now)
	}
	if err != nil {
		p.part(err)
	} else {
		p.flush()
	}
	return idleWake
}

func (p *Peer) quit() {
	if p.quitting() {
		return
	}
	if p.quitBy = time.Now().Add(quitTime); p.live {
		p.play(sim.Input{Slot: sim.Resign})
	} else {
		p.part(nil)
	}
}

// release gives last words a moment to arrive, and then closes the sockets.
func (p *Peer) release() {
	const grace = 4 * time.Second
	p.gallery.close()
	p.stopReaching()
	settled := make(chan struct{})
	go func() {
		p.chores.Wait()
		p.gallery.leaving.Wait()
		close(settled)
	}()
	select {
	case <-settled:
	case <-time.After(grace):
	}
	for _, e := range p.endpoints {
		_ = e.Close() // nothing more is wanted of it
	}
}

// Emote sends a gesture, from 0 up to [lockstep.Emotes].
func (p *Peer) Emote(index int) {
	p.post(func() {
		if p.peer != nil {
			p.peer.Emote(index)
			p.emotes = append(p.emotes, Emote{true, index})
		}
	})
}
