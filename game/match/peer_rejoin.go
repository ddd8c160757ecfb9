package match

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"time"

	"bridgehead/game/internal/dial"
	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/reachability"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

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
	if concluded(entry) {
		err := file.Erase()
		file.Remove()
		if err != nil {
			return nil, err
		}
		return Rejoin(player, opts) // with the next journal, if there is one
	}
	opts.Record = cmp.Or(opts.Record, entry.Replay)
	p, err := restorePeer(entry, player, opts)
	if err != nil {
		return nil, file.PutAside(err)
	}
	if err := p.resume(entry, file); err != nil {
		file.Release()
		return nil, err
	}
	p.advance(time.Now())
	p.start(p)
	return p, nil
}

// concluded reports whether the process died between recording the match's
// signed end and removing its journal. Rejoining would write over that record.
func concluded(entry journal.Entry) bool {
	doc, err := replay.Open(entry.Replay)
	if err != nil || doc.Replay == nil || doc.Replay.Roster() == nil || doc.Replay.Roster().Match != entry.Match.Agreement.Terms.ID() {
		return false
	}
	v := doc.Verify()
	return v.Signed || v.Outcome == replay.Void
}

// restorePeer returns a Peer with a journal's terms and protocol state. Its error means that the journal is damaged.
func restorePeer(entry journal.Entry, player Player, opts Options) (*Peer, error) {
	terms, err := lobby.Compile(entry.Match.Offer)
	if err != nil {
		return nil, err
	}
	protocol, err := lockstep.Rejoin(entry.Match, player.Key, terms.Pack.Content, rand.Reader, 0)
	if err != nil {
		return nil, err
	}
	party, parties := entry.Match.Party, entry.Match.Agreement.Terms.Parties
	player.Name = parties[party].Name
	p := newPeer(player, party, terms, opts)
	p.protocol = protocol
	p.conns = p.newConns(parties[1-party].Key)
	p.showNames(parties[1-party].Name, parties[1-party].Key)
	return p, nil
}

// resume opens a socket and puts the restored match in play.
func (p *Peer) resume(entry journal.Entry, file *journal.File) error {
	if p.lobby.Terms().Speed > 1 && !p.opts.Headless {
		return errors.New("that match runs faster than life; rejoin it with --headless")
	}
	e, err := listenAgain(entry, p.player.Key)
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
	p.conns.Locate(e, entry.Addresses)
	p.resumePath(entry)
	p.useJournal(file)
	p.prepareMatch(p.protocol.Match(), entry.Date)
	p.announceMatch()
	return nil
}

// listenAgain opens the old port, which lets the other player find this side.
// Failing that it opens any other, from which this side finds the other player.
func listenAgain(entry journal.Entry, key ed25519.PrivateKey) (*link.Endpoint, error) {
	e, err := link.Listen(entry.Listen.String(), key)
	if err != nil {
		return link.Listen(dial.LocalAddress(entry.Addresses), key)
	}
	return e, nil
}
