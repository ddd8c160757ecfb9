package match

import (
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"bridgehead/game/internal/journal"
)

var nowhere = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1")}

func TestADamagedJournalIsPutAside(t *testing.T) {
	opts := headless(t)
	file := journal.New(opts.Home.Dir, time.Now())
	if err := file.Save(journal.Entry{Addresses: nowhere}); err != nil {
		t.Fatal(err)
	}
	if CanRejoin(*opts.Home) {
		t.Error("a journal whose process is alive is offered")
	}
	if file.Release(); !CanRejoin(*opts.Home) {
		t.Error("an abandoned journal is not offered")
	}
	paths, _ := filepath.Glob(filepath.Join(opts.Home.Dir, "journals", "*.json"))
	if err := os.Chtimes(paths[0], time.Time{}, time.Now().Add(-time.Hour)); err != nil || CanRejoin(*opts.Home) {
		t.Errorf("an hour-old journal is offered: %v", err)
	}
	_, err := Rejoin(botPlayer("Ash"), opts)
	expectError(t, Status{Err: err}, "is kept as")
	_, err = Rejoin(botPlayer("Ash"), opts)
	expectError(t, Status{Err: err}, "no unfinished peer match")
}

func TestAJournalThatOutlivedItsMatchLeavesTheReplayAlone(t *testing.T) {
	t.Parallel()
	ash, opts := botPlayer("Ash"), headless(t)
	h := host(t, Doors{}, shortTerms(t, "6", 8), ash, opts)
	g := join(t, h.Status().Reach.Address, botPlayer("Birch"), headless(t))
	expectAgreed(t, h.end(), g.end())
	// The session has closed, so its fields may be read.
	if file := journal.New(opts.Home.Dir, time.Now()); file.Save(journal.Entry{Match: h.match.Journal(), Replay: h.path, Addresses: nowhere}) == nil {
		file.Release()
	}
	if !CanRejoin(*opts.Home) {
		t.Fatal("the journal was not left behind")
	}
	p, err := Rejoin(ash, opts)
	if err == nil {
		closing(t, p.Session)
	}
	expectError(t, Status{Err: err}, "no unfinished peer match")
	if expectAgreed(t, h.end()); CanRejoin(*opts.Home) {
		t.Error("the journal is still offered")
	}
}
