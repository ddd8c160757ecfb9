package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/sim/pack"
)

func homeWith(t *testing.T, name, content string) Home {
	t.Helper()
	h := Home{t.TempDir()}
	if err := os.WriteFile(h.path(name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return h
}

func expectKeptAside(t *testing.T, h Home, err error, name, content, cause string) {
	t.Helper()
	aside, _ := filepath.Glob(h.path(name + ".damaged-*"))
	if err == nil || !strings.Contains(err.Error(), cause) || len(aside) != 1 {
		t.Fatalf("want %q and one file aside, got %v and %v", cause, err, aside)
	}
	if kept, _ := os.ReadFile(aside[0]); string(kept) != content {
		t.Errorf("%q was kept as %q", content, kept)
	}
}

func TestADamagedFileIsKeptAsideAndReported(t *testing.T) {
	const short = "[[deck]]\nname = 'Mine'\ncards = ['bear']"
	h := homeWith(t, "decks.toml", short)
	expectKeptAside(t, h, h.SaveDeck(pack.Standard(), "New", pack.Standard().Decks[0].Cards), "decks.toml", short, "has 1 cards")
	if decks, err := h.Decks(pack.Standard()); err != nil || len(decks) != 1 {
		t.Errorf("the new deck was not saved: %v", err)
	}
	h = homeWith(t, "identity.pem", "oops")
	_, err := h.Key()
	expectKeptAside(t, h, err, "identity.pem", "oops", "no Ed25519 key")
}

func TestAFileFromANewerBuildIsLeftAlone(t *testing.T) {
	const newer = "format = 2\nhologram = true\n"
	h := homeWith(t, "settings.toml", newer)
	err := h.UpdateSettings(func(s *Settings) { s.Name = "Ash" })
	if kept, _ := os.ReadFile(h.path("settings.toml")); err == nil || string(kept) != newer {
		t.Errorf("got %v, and the file is now %q", err, kept)
	}
}

func TestSettingsSurviveAWindowsEditor(t *testing.T) {
	if s, err := homeWith(t, "settings.toml", "\ufeffname = 'Åsa'\r\n[network]\r\nturn = 'relay:3478' \r\n").Settings(); err != nil || s.Name != "Åsa" || s.Network.TURN != "relay:3478" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestTwoCopiesOnOneHomeLoseNothing(t *testing.T) {
	h, p := Home{filepath.Join(t.TempDir(), "new")}, pack.Standard()
	var copies sync.WaitGroup
	var keys [2]string
	for i := range keys {
		copies.Go(func() {
			key, _ := h.Key()
			keys[i] = string(key)
			for n := range 15 {
				for _, err := range []error{
					h.UpdateSettings(func(s *Settings) { s.MusicVolume++ }),
					h.SaveDeck(p, fmt.Sprint("deck ", i, n), p.Decks[i].Cards),
					h.AddHistory(Entry{Result: replay.Result{Outcome: replay.Draw}}),
				} {
					if err != nil {
						t.Error(err)
					}
				}
			}
		})
	}
	copies.Wait()
	s, _ := h.Settings()
	decks, _ := h.Decks(p)
	history, _, _ := h.History()
	if s.MusicVolume != 80 || len(decks) != 30 || len(history) != 30 || keys[0] != keys[1] {
		t.Errorf("the volume is %d, with %d decks and %d matches", s.MusicVolume, len(decks), len(history))
	}
}

func TestDecks(t *testing.T) {
	p := pack.Standard()
	h := homeWith(t, "decks.toml", "[[deck]]\nname = 'Modded'\ncards = ['dragon','b','c','d','e','f','g','h']")
	for _, err := range []error{h.SaveDeck(p, "Mine", p.Decks[0].Cards), h.SaveDeck(p, " MINE", p.Decks[1].Cards), h.SaveDeck(p, "Gone", p.Decks[2].Cards), h.DeleteDeck("gone")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	decks, err := h.Decks(p)
	if len(decks) != 1 || decks[0].Cards != p.Decks[1].Cards || err == nil || !strings.Contains(err.Error(), `"Modded" is left out`) {
		t.Errorf("got %+v, %v", decks, err)
	}
	full := homeWith(t, "decks.toml", strings.Repeat("[[deck]]\nname = 'x'\ncards = ['a','b','c','d','e','f','g','h']\n", maxDecks))
	if err := full.SaveDeck(p, "One more", p.Decks[0].Cards); err == nil || !strings.Contains(err.Error(), "at most") {
		t.Errorf("a deck over the limit gave %v", err)
	}
}

func TestACutOffLineHidesNoOtherHistory(t *testing.T) {
	h := homeWith(t, "history.jsonl", `{"outcome":"win","names":["\u001b[2J","b"]}`+"\n"+`{"outcome":"dr`)
	err := h.AddHistory(Entry{Result: replay.Result{Outcome: replay.Void}})
	if entries, unreadable, _ := h.History(); err != nil || len(entries) != 2 || unreadable != 1 || entries[0].Names[0] != "[2J" {
		t.Errorf("got %+v and %d unreadable, %v", entries, unreadable, err)
	}
}

func TestNamesStayTextInFileNames(t *testing.T) {
	path := Home{"home"}.ReplayPath(time.Time{}, [2]string{`../..\CON:*?`, strings.Repeat("界", 32)}, "x")
	if want := filepath.Join("home", "replays", "0001-01-01-000000-con-vs-"+strings.Repeat("界", 16)+"-x.json"); path != want {
		t.Errorf("got %q", path)
	}
}
