package match

import (
	"fmt"
	"net/netip"

	"bridgehead/game/internal/journal"
	"bridgehead/net/proof"
)

// progress changes whenever there is something new to keep.
type progress struct {
	frames int
	agreed *proof.Pair
	peer   netip.AddrPort
}

// newJournal names the journal of the match in play, or returns nil without a home.
func (p *Peer) newJournal() *journal.File {
	if p.opts.Home == nil {
		return nil
	}
	id := p.match.Agreement().Terms.ID()
	return journal.New(p.opts.Home.Dir, p.match.runner.Replay.Date, fmt.Sprintf("%x-%d", id[:4], p.party))
}

func (p *Peer) journalEntry() journal.Entry {
	doors := p.reach.Status().Doors
	return journal.Entry{
		Match: p.match.Journal(), Date: p.match.runner.Replay.Date, Replay: p.path, Listen: p.reach.Addr(), Addresses: p.conns.Addresses(),
		Private: doors.Private, NoSpectators: doors.NoSpectators, Secret: p.reach.Secret(), OpenPort: doors.OpenPort, Route: p.reach.Route(),
	}
}

// keepJournal writes the journal after each play, and the replay after each checkpoint.
func (p *Peer) keepJournal() {
	m, entry := p.match, p.journalEntry()
	now := progress{len(entry.Match.Logs[0].Frames) + len(entry.Match.Logs[1].Frames), entry.Match.Agreed, entry.Addresses[0]}
	if now == m.written {
		return
	}
	if file := m.journal; file != nil {
		p.files.Queue("journal", "This match cannot be rejoined after a crash", func() error { return file.Save(entry) })
	}
	if (now.agreed != m.written.agreed || m.written == progress{}) && p.status.Result == nil {
		p.record(p.snapshot())
	}
	m.written = now
}

// discardJournal removes the journal, once the finished match has been recorded.
func (p *Peer) discardJournal() {
	if file := p.match.journal; file != nil {
		p.files.Queue("journal", "", func() error { return nil }) // in place of any write still waiting
		p.files.Queue(fmt.Sprint("end of journal ", p.status.Round), "", func() error {
			file.Remove()
			return nil
		})
	}
}
