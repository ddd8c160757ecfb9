package match

import (
	"net/netip"

	"bridgehead/game/internal/journal"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/net/reach"
	"bridgehead/sim"
)

// journalMark changes whenever the journal is due to be saved, though nothing new has been signed.
type journalMark struct {
	checkpoints sim.Tick
	peer        netip.AddrPort
	route       reach.Route
}

// keepJournal saves the journal if the protocol needs that, or if it is due.
func (p *Peer) keepJournal() {
	mark := journalMark{peer: p.conns.Addresses()[0], route: p.reach.Route()}
	if p.state.inMatch() {
		mark.checkpoints = 1 + p.match.runner.State.Tick/proof.CheckpointTicks
	}
	p.journal.Keep(p.protocol, mark != p.journalled, p.journalEntry)
	p.journalled = mark
}

func (p *Peer) journalEntry(state lockstep.Journal) journal.Entry {
	doors := p.reach.Status().Doors
	entry := journal.Entry{
		Match: state, Listen: p.reach.Addr(), Addresses: p.conns.Addresses(), Route: p.reach.Route(),
		Private: doors.Private, NoSpectators: doors.NoSpectators, OpenPort: doors.OpenPort, Secret: p.secret,
		RemoteKey: p.remote.key, RemoteName: p.remote.name, Referee: p.remote.referee,
	}
	if p.state.inMatch() {
		entry.Date, entry.Replay = p.match.runner.Replay.Date, p.match.path
	}
	return entry
}

func (p *Peer) tellJournalNotices() {
	for _, notice := range p.journal.TakeNotices() {
		p.opts.Log.Warn("the journal could not be kept")
		p.notify(notice)
	}
}

func (p *Peer) removeJournal() {
	p.tellJournalNotices()
	p.journal.Remove(p.files)
}
