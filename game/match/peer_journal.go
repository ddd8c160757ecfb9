package match

import (
	"fmt"
	"net/netip"
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/game/internal/runner"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/net/reach"
	"bridgehead/sim"
)

// peerJournal is the journal of one match, and the gate that waits for it.
type peerJournal struct {
	writer *journal.Writer // nil while there is nothing to rejoin, or no home
	gate   runner.Gate
	saved  journalMark
}

// journalMark changes whenever the journal is due to be saved.
type journalMark struct {
	syncs       int // as the protocol counts them
	checkpoints sim.Tick
	peer        netip.AddrPort
	route       reach.Route
}

func newJournalFile(home string) journal.Store { return journal.New(home, time.Now()) }

func (p *Peer) useJournal(store journal.Store) {
	p.journal.writer = journal.NewWriter(store, p.loop.Wake)
	p.journal.gate = runner.NewGate(p.journal.writer)
}

// keepJournal queues a save if one is due. When the protocol has signed
// something new, all that goes through the gate from now on waits for that save.
func (p *Peer) keepJournal() {
	j := &p.journal
	mark := journalMark{syncs: p.protocol.MustSync(), peer: p.conns.Addresses()[0], route: p.reach.Route()}
	if p.state.inMatch() {
		mark.checkpoints = 1 + p.match.runner.State.Tick/proof.CheckpointTicks
	}
	if p.opts.Home == nil || mark == j.saved {
		return
	}
	mustWait := j.writer == nil || mark.syncs != j.saved.syncs
	j.saved = mark
	state, rejoinable := p.protocol.Journal()
	if !rejoinable {
		if j.writer != nil && mustWait {
			j.gate.Require(j.writer.Discard())
		}
		return
	}
	if j.writer == nil {
		p.useJournal(p.newJournal(p.opts.Home.Dir))
	}
	entry := j.writer.Save(p.journalEntry(state))
	if mustWait {
		j.gate.Require(entry)
	}
}

func (p *Peer) journalEntry(state lockstep.Journal) journal.Entry {
	doors := p.reach.Status().Doors
	entry := journal.Entry{
		Match: state, Listen: p.reach.Addr(), Addresses: p.conns.Addresses(),
		Private: doors.Private, NoSpectators: doors.NoSpectators, Secret: p.reach.Secret(), OpenPort: doors.OpenPort, Route: p.reach.Route(),
	}
	if p.state.inMatch() {
		entry.Date, entry.Replay = p.match.runner.Replay.Date, p.match.path
	}
	return entry
}

func (p *Peer) tellJournalNotices() {
	if p.journal.writer == nil {
		return
	}
	for _, notice := range p.journal.writer.TakeNotices() {
		p.opts.Log.Warn("the journal could not be kept")
		p.notify(notice)
	}
}

// closeJournal drops whatever the gate still holds, and removes the journal once
// the files that are queued, such as the match's replay, have been written.
func (p *Peer) closeJournal() {
	p.tellJournalNotices()
	if writer := p.journal.writer; writer != nil {
		p.files.Queue(fmt.Sprintf("journal %p", writer), "", func() error {
			writer.Close()
			return nil
		})
	}
	p.journal = peerJournal{}
}
