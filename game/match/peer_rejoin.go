package match

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/netip"
	"slices"
	"time"

	"bridgehead/game/internal/dial"
	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/reachability"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// ErrNothingToRejoin is the error of a home that holds no unfinished match.
var ErrNothingToRejoin = journal.ErrNone

// CanRejoin reports whether a home holds a match that a dead process left
// unfinished, recently enough that the peer may still be waiting.
func CanRejoin(home profile.Home) bool {
	file, err := journal.Abandoned(home.Dir)
	if err != nil {
		return false
	}
	defer file.Release()
	return !file.Stale()
}

// Rejoin takes up the match that the last process of opts.Home left unfinished.
func Rejoin(player Player, opts Options) (*Peer, error) {
	if opts.Home == nil {
		return nil, journal.ErrNone
	}
	file, err := journal.Abandoned(opts.Home.Dir)
	if err != nil {
		return nil, err
	}
	entry, err := file.Read()
	if err != nil {
		return nil, err
	}
	given := opts
	opts.Record = cmp.Or(opts.Record, entry.Replay)
	p, err := restorePeer(entry, player, opts)
	if err != nil {
		return nil, file.PutAside(err)
	}
	if result, over := recordedEnd(entry.Replay, p.protocol.Match()); over {
		if err := closeOut(file, opts.Home, result); err != nil {
			return nil, err
		}
		if !CanRejoin(*opts.Home) {
			return nil, journal.ErrNone
		}
		return Rejoin(player, given) // with the next journal
	}
	if err := p.resume(entry, file); err != nil {
		file.Release()
		return nil, err
	}
	p.advance(time.Now())
	p.start(p)
	return p, nil
}

// recordedEnd returns the result of a match whose process died between recording its
// signed end and removing its journal. Rejoining would write over that record.
func recordedEnd(path string, m *lockstep.Match) (result Result, over bool) {
	if m == nil {
		return Result{}, false
	}
	doc, err := replay.Open(path)
	if err != nil || doc.Replay == nil || doc.Replay.Roster() == nil || doc.Replay.Roster().Match != m.Roster().Match {
		return Result{}, false
	}
	v := doc.Verify()
	return Result{Verdict: v, Replay: doc.Replay, Path: path, Seat: m.Seat()}, v.Signed || v.Outcome == replay.Void
}

// closeOut does what a process left undone after a match's end. The journal goes only once the history has the match.
func closeOut(file *journal.File, home *profile.Home, result Result) error {
	if err := addIfMissing(home, historyEntry(result)); err != nil {
		file.Release()
		return err
	}
	defer file.Remove()
	return file.Erase()
}

// restorePeer returns a Peer with a journal's terms and protocol state. Its error means that the journal is damaged.
func restorePeer(entry journal.Entry, player Player, opts Options) (*Peer, error) {
	terms, protocol, err := lobby.Restore(entry.Match, player.Key, rand.Reader, 0)
	if err != nil {
		return nil, err
	}
	hello := protocol.ResumeHello()
	player.Name = hello.Name
	p := newPeer(player, entry.Match.Party, terms, opts)
	p.secret = entry.Secret
	p.useProtocol(protocol, max(hello.Protocol, 1))
	for _, l := range p.linksOf(entry) {
		if len(l.Addresses) == 0 {
			return nil, errors.New("it does not say where the other side was")
		}
		if len(entry.Links) > 0 && !slices.Contains(linksIn(protocol), l.Number) || p.remotes.at(l.Number) != nil {
			return nil, errors.New("it names a guest that its match does not have")
		}
		r := p.introduce(&remote{link: l.Number, key: l.Key, name: l.Name, referee: entry.Referee, invited: true, route: l.Route})
		r.conns.Locate(nil, l.Addresses)
	}
	return p, nil
}

// linksIn returns the numbers of the links that an end of the protocol has.
func linksIn(protocol *lockstep.Peer) (links []int) {
	for number, guest := range protocol.Guests() {
		if guest.Key != (proof.Key{}) {
			links = append(links, number)
		}
	}
	return links
}

// linksOf returns the links that a journal holds. Any but a team host's holds one.
func (p *Peer) linksOf(entry journal.Entry) []journal.Link {
	if p.hostsTeams() || len(entry.Links) == 1 {
		return entry.Links
	}
	only := journal.Link{Key: entry.RemoteKey, Name: entry.RemoteName, Addresses: entry.Addresses, Route: entry.Route}
	if p.version == 1 {
		other := entry.Match.Agreement.Terms.Parties[1-p.party]
		only.Key, only.Name = other.Key, other.Name
	}
	return []journal.Link{only}
}

// resume opens a socket and puts the restored match in play.
func (p *Peer) resume(entry journal.Entry, file *journal.File) error {
	if p.lobby.Terms().Speed > 1 && !p.opts.Headless {
		return errors.New("that match runs faster than life; rejoin it with --headless")
	}
	if err := p.checkRejoinedStake(); err != nil {
		return err
	}
	e, err := p.listenAgain(entry.Listen)
	if err != nil {
		return err
	}
	// The new life is on disk before anything is sent, so that no two restarts share one.
	entry.Match, _ = p.protocol.Journal()
	if err := file.Save(entry); err != nil {
		return errors.Join(errors.New("the journal cannot be written, so the match cannot safely be rejoined"), e.Close())
	}
	p.reach.Serve(e)
	if p.isHost() {
		p.reach.Host(entry.Secret)
		p.reach.SetDoors(reachability.Doors{Private: entry.Private, NoSpectators: entry.NoSpectators, OpenPort: entry.OpenPort})
	}
	for _, r := range p.remotes {
		r.conns.Locate(e, nil)
		p.resumePath(r)
	}
	p.journal.Use(file)
	p.status.Series = Series{BestOf: int(p.lobby.Terms().Format.BestOf), Wins: entry.Wins, Draws: entry.Draws}
	if m := p.protocol.Match(); m != nil {
		p.prepareMatch(m, cmp.Or(entry.Date, time.Now()))
		p.announceMatch()
		return nil
	}
	// This side had signed, and has yet to hear whether the other did, or to see a stake funded.
	p.state = inLobby
	p.status.Phase = InLobby
	p.lobby.Open(p.protocol, time.Now())
	return nil
}

// listenAgain opens the old port, which lets the other players find this side.
// Failing that it opens any other, from which this side finds them.
func (p *Peer) listenAgain(old netip.AddrPort) (*link.Endpoint, error) {
	e, err := link.ListenUpTo(old.String(), p.player.Key, lockstep.Protocol)
	if err == nil {
		return e, nil
	}
	var others []netip.AddrPort
	for _, r := range p.remotes {
		others = append(others, r.conns.Addresses()...)
	}
	if len(others) == 0 {
		others = append(others, old) // a host with only bots listens no further than it did
	}
	return link.ListenUpTo(dial.LocalAddress(others), p.player.Key, lockstep.Protocol)
}
