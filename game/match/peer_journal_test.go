package match

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

func (s *Session) journals() []string {
	paths, _ := filepath.Glob(filepath.Join(s.opts.Home.Dir, "journals", "*.json"))
	return paths
}

func TestBothJournalsExistWhenEitherSideAnnouncesTheMatch(t *testing.T) {
	t.Parallel()
	for round := range 6 {
		h := host(t, Doors{}, termsFor(t, "rush", 10), botPlayer("Ash"), headless(t))
		g := join(t, h.Status().Reach.Address, botPlayer("Birch"), headless(t))
		[]*Peer{h, g}[round%2].in(Playing)
		if len(h.journals()) != 1 || len(g.journals()) != 1 {
			t.Errorf("the host has the journals %q and the guest %q", h.journals(), g.journals())
		}
		g.Quit()
	}
}

// faultyDisk is a real journal, with a hook before each save and each deletion.
type faultyDisk struct {
	journal.Store
	beforeSave  func(journal.Entry) error
	beforeErase func() error
}

func (d faultyDisk) Save(e journal.Entry) error {
	if err := d.beforeSave(e); err != nil {
		return err
	}
	return d.Store.Save(e)
}

func (d faultyDisk) Erase() error {
	if d.beforeErase != nil {
		if err := d.beforeErase(); err != nil {
			return err
		}
	}
	return d.Store.Erase()
}

// matchOnDisk starts a match between a host on a faulty disk, whose player makes no play unasked, and a bot.
func matchOnDisk(t *testing.T, disk faultyDisk) (h, g *Peer) {
	terms := termsFor(t, "rush", 4)
	h = host(t, Doors{}, terms, person("Ash"), headless(t))
	h.loop.Post(func() {
		sound := h.journal.NewStore
		h.journal.NewStore = func() journal.Store {
			disk.Store = sound()
			return disk
		}
	})
	g = join(t, h.Status().Reach.Address, botPlayer("Birch"), headless(t))
	h.Ready(h.in(InLobby).Lobby.Terms, terms.Pack.Decks[0].Cards)
	h.at(time.Second)
	return h, g
}

// heardFromPeer reports whether a play of the other side's has been run.
func (p *Peer) heardFromPeer() bool {
	seat, moment := p.Status().Seat, p.Moment()
	return moment.Replay != nil && slices.ContainsFunc(moment.Replay.Inputs, func(in sim.Input) bool { return in.Seat != seat })
}

func (s *Session) told(text string) bool {
	said := func(s Status) bool { return strings.Contains(strings.Join(s.Notices(0), "\n"), text) }
	return said(s.Wait(said))
}

func TestAPlayLeavesOnlyOnceItsJournalIsSaved(t *testing.T) {
	t.Parallel()
	var disk sync.Mutex
	h, g := matchOnDisk(t, faultyDisk{beforeSave: func(journal.Entry) error {
		disk.Lock()
		defer disk.Unlock()
		return nil
	}})
	disk.Lock()
	h.Play(sim.Input{X: 20, Y: 18})
	g.Wait(func(s Status) bool { return s.Stalled > lockstep.QuietAfter || s.clock > 30*time.Second })
	// On a busy machine the wait may outlast the host's patience with its disk.
	if g.heardFromPeer() && len(h.journals()) > 0 {
		t.Error("the play left before it was journalled")
	}
	disk.Unlock()
	h.Resign()
	if expectAgreed(t, h.end(), g.end()); !g.heardFromPeer() {
		t.Error("the play never left")
	}
}

func TestADiskThatHangsCostsTheJournalAndNotTheMatch(t *testing.T) {
	t.Parallel()
	var hung atomic.Bool
	recovered := make(chan struct{})
	h, g := matchOnDisk(t, faultyDisk{beforeSave: func(journal.Entry) error {
		if hung.Load() {
			<-recovered
		}
		return nil
	}})
	hung.Store(true)
	h.Play(sim.Input{X: 20, Y: 18})
	if !h.told("too slow") {
		t.Error("the player was not told")
	}
	h.Resign()
	expectAgreed(t, g.end())
	if left := h.journals(); len(left) > 0 {
		t.Errorf("the match went on past %q", left)
	}
	close(recovered)
	expectAgreed(t, h.end())
}

func TestAJournalThatCanBeNeitherWrittenNorDeletedLetsNothingOut(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	fail := func() error {
		if broken.Load() {
			return errors.New("read-only file system")
		}
		return nil
	}
	h, g := matchOnDisk(t, faultyDisk{beforeSave: func(journal.Entry) error { return fail() }, beforeErase: fail})
	broken.Store(true)
	h.Play(sim.Input{X: 20, Y: 18})
	g.Wait(func(s Status) bool { return s.Stalled > 4*time.Second || s.clock > 30*time.Second })
	if g.heardFromPeer() || !h.told("cannot go on") {
		t.Error("the play left, or the player was not told")
	}
	broken.Store(false)
	h.Resign()
	expectAgreed(t, h.end(), g.end())
}
