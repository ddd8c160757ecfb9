package match

import (
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"bridgehead/game/internal/journal"
	"bridgehead/sim/bot"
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

func TestAJournalThatOutlivedItsMatchLeavesTheReplayAloneAndOneLineOfHistory(t *testing.T) {
	t.Parallel()
	ash, opts := botPlayer("Ash"), headless(t)
	h := host(t, Doors{}, shortTerms(t, "6", 8), ash, opts)
	g := join(t, h.Status().Reach.Address, botPlayer("Birch"), headless(t))
	expectAgreed(t, h.end(), g.end())
	want, _, _ := opts.Home.History()

	for _, diedBeforeTheHistory := range []bool{false, true} {
		if diedBeforeTheHistory {
			if err := os.Remove(filepath.Join(opts.Home.Dir, "history.jsonl")); err != nil {
				t.Fatal(err)
			}
		}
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
		if history, _, _ := opts.Home.History(); len(history) != 1 || !reflect.DeepEqual(history, want) {
			t.Errorf("the history is %+v, and should be %+v", history, want)
		}
	}
}

func TestAGuestThatDiesOnSigningRejoinsBeforeTheMatchBegins(t *testing.T) {
	t.Parallel()
	terms := shortTerms(t, "6", 8)
	for name, open := range map[string]func(*testing.T) (address string, opponent *Peer){
		"with a host": func(t *testing.T) (string, *Peer) {
			h := host(t, Doors{}, terms, botPlayer("Ash"), headless(t))
			return h.Status().Reach.Address, h
		},
		"in a room": func(t *testing.T) (string, *Peer) {
			address := openRoom(t, Doors{}, terms).address
			return address, join(t, address, botPlayer("Ash"), headless(t))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, opponent := open(t)
			w := newWire(t, address, time.Millisecond, 0, 0)
			birch := person("Birch")
			g := join(t, w.address(), birch, headless(t))
			// The guest falls silent as it saves its first journal, so its signature never leaves.
			entries := make(chan journal.Entry, 1)
			g.loop.Post(func() {
				sound := g.journal.NewStore
				g.journal.NewStore = func() journal.Store {
					return faultyDisk{Store: sound(), beforeSave: func(e journal.Entry) error {
						w.change(func() { w.loss = 1 })
						select {
						case entries <- e:
						default:
						}
						return nil
					}}
				}
			})
			g.Ready(g.seatedWith("Ash").Terms, terms.Pack.Decks[0].Cards)
			entry := <-entries
			entry.Addresses = []netip.AddrPort{netip.MustParseAddrPort(address)}
			birch.Bot = bot.Normal
			expectAgreed(t, rejoinFrom(t, entry, birch).end(), opponent.end())
		})
	}
}

// rejoinFrom rejoins in a new home that holds what a crash would have left.
func rejoinFrom(t *testing.T, entry journal.Entry, player Player) *Peer {
	t.Helper()
	opts := headless(t)
	entry.Listen, entry.Replay = netip.MustParseAddrPort("127.0.0.1:0"), ""
	file := journal.New(opts.Home.Dir, time.Now())
	if err := file.Save(entry); err != nil {
		t.Fatal(err)
	}
	file.Release()
	p, err := Rejoin(player, opts)
	if err != nil {
		t.Fatal(err)
	}
	closing(t, p.Session)
	return p
}
