package match

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// journalFile is all that a process needs to take up a match after another has died.
type journalFile struct {
	Format    int              `json:"format"`
	Match     lockstep.Journal `json:"match"`
	Date      time.Time        `json:"date"`
	Replay    string           `json:"replay"`
	Listen    netip.AddrPort   `json:"listen"`
	Addresses []netip.AddrPort `json:"addresses"`
	Hosting   hosting          `json:"hosting"`
}

const journalFormat = 1

// keeper tracks what has been written of the match in play.
type keeper struct {
	journal *journal.File
	date    time.Time // of a match that was rejoined
	written progress
}

// progress changes whenever there is something new to keep.
type progress struct {
	frames int
	agreed *proof.Pair
	peer   netip.AddrPort
}

func (p *Peer) journalFile() journalFile {
	return journalFile{journalFormat, p.match.Journal(), p.table.replay.Date, p.path, p.endpoints[0].Addr(), p.addresses, p.hosting}
}

func (f journalFile) save(to *journal.File) error {
	data, err := json.Marshal(f)
	if err != nil {
		return err
	}
	return to.Save(data)
}

// keep writes the journal after each play, and the replay after each checkpoint.
func (p *Peer) keep() {
	f, k := p.journalFile(), &p.keeper
	now := progress{len(f.Match.Logs[0].Frames) + len(f.Match.Logs[1].Frames), f.Match.Agreed, p.addresses[0]}
	if now == k.written {
		return
	}
	if k.journal == nil && p.opts.Home != nil {
		id := f.Match.Agreement.Terms.ID()
		k.journal = journal.New(p.opts.Home.Dir, f.Date, fmt.Sprintf("%x-%d", id[:4], p.party))
	}
	if file := k.journal; file != nil {
		p.scribe.do("journal", "This match cannot be rejoined after a crash", func() error { return f.save(file) })
	}
	if (now.agreed != k.written.agreed || k.written == progress{}) && p.status.Result == nil {
		p.record(p.snapshot())
	}
	k.written = now
}

func (p *Peer) discardJournal() {
	if file := p.keeper.journal; file != nil {
		p.scribe.do("journal", "", func() error { return nil }) // in place of any write still waiting
		p.scribe.do(fmt.Sprint("end of journal ", p.status.Round), "", func() error {
			file.Remove()
			return nil
		})
	}
	p.keeper = keeper{}
}

// concluded reports whether the process died between recording the match's
// signed end and removing its journal. Rejoining would write over that record.
func (f journalFile) concluded() bool {
	doc, err := replay.Open(f.Replay)
	if err != nil || doc.Replay == nil || doc.Replay.Proof == nil || doc.Replay.Proof.Agreement != f.Match.Agreement {
		return false
	}
	v := doc.Verify()
	return v.Signed || v.Outcome == replay.Void
}

// CanRejoin reports whether a home holds a match that a dead process left
// unfinished, recently enough that the peer may still be waiting.
func CanRejoin(home profile.Home) bool {
	file, _, err := journal.Abandoned(home.Dir)
	if err != nil {
		return false
	}
	defer file.Release()
	return file.Age() < lockstep.GiveUpTotal
}

// Rejoin takes up the match that the last process of opts.Home left unfinished.
func Rejoin(player Player, opts Options) (*Peer, error) {
	if opts.Home == nil {
		return nil, journal.ErrNone
	}
	file, data, err := journal.Abandoned(opts.Home.Dir)
	if err != nil {
		return nil, err
	}
	var f journalFile
	if json.Unmarshal(data, &f) != nil || f.Format != journalFormat || len(f.Addresses) == 0 {
		return nil, file.PutAside(errors.New("it is not a journal that this build can read"))
	}
	if f.concluded() {
		file.Remove()
		return nil, journal.ErrNone
	}
	opts.Record = cmp.Or(opts.Record, f.Replay)
	p := newPeer(player, f.Match.Party, opts)
	if p.terms, err = termsOf(f.Match.Offer); err == nil {
		p.peer, err = lockstep.Rejoin(f.Match, player.Key, p.terms.Pack.Content, rand.Reader, p.now())
	}
	if err != nil {
		return nil, file.PutAside(err)
	}
	if err := p.takeUp(f, file); err != nil {
		file.Release()
		return nil, err
	}
	p.start(p)
	return p, nil
}

func (p *Peer) takeUp(f journalFile, file *journal.File) error {
	if p.terms.Speed > 1 && !p.opts.Headless {
		return errors.New("that match runs faster than life; rejoin it with --headless")
	}
	// The old port lets the peer find this side; with any other, this side finds the peer.
	e, err := link.Listen(f.Listen.String(), p.player.Key)
	if err != nil {
		if e, err = link.Listen(callerAddress(f.Addresses), p.player.Key); err != nil {
			return err
		}
	}
	parties := f.Match.Agreement.Terms.Parties
	p.player.Name, p.peerKey, p.serial = parties[p.party].Name, parties[1-p.party].Key, f.Match.Offer.Serial
	p.status.Lobby.PeerName, p.status.Lobby.Terms = parties[1-p.party].Name, p.terms
	p.hosting, p.addresses, p.route, p.keeper = f.Hosting, f.Addresses, e, keeper{journal: file, date: f.Date}
	if f.Match = p.peer.Match().Journal(); f.save(file) != nil {
		return errors.Join(errors.New("the journal cannot be written, so the match cannot safely be rejoined"), e.Close())
	}
	p.addEndpoint(e)
	p.announce()
	p.sit(p.peer.Match())
	p.advance(time.Now())
	return nil
}
