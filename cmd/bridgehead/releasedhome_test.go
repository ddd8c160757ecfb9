package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/sim/pack"
)

// The release made the two homes in testdata/released, and they are never made
// again. Their players finished one match, and both were killed in the next.
const (
	frozenRoot  = "/tmp/released" // where the homes were
	frozenHash  = "007b5667eb121914"
	frozenHost  = "127.0.0.1:47321"
	frozenGuest = "127.0.0.1:39212"
)

// thawHomes copies the frozen homes, and points their journals at the copies and at free ports.
func thawHomes(t *testing.T) (host, guest *machine) {
	root := t.TempDir()
	must(t, os.CopyFS(root, os.DirFS("testdata/released")))
	quotedRoot, _ := json.Marshal(root)
	moved := strings.NewReplacer(frozenRoot, strings.Trim(string(quotedRoot), `"`), frozenHost, ownAddress(), frozenGuest, ownAddress())
	journals, _ := filepath.Glob(filepath.Join(root, "*", "journals", "*.json"))
	for _, path := range journals {
		data, err := os.ReadFile(path)
		must(t, err)
		write(t, path, moved.Replace(string(data)))
	}
	return &machine{t: t, home: filepath.Join(root, "host")}, &machine{t: t, home: filepath.Join(root, "guest")}
}

func TestAFrozenHomeOfTheReleaseOpens(t *testing.T) {
	t.Parallel()
	host, _ := thawHomes(t)
	expectReleasedHome(t, host, frozenHash)
}

func TestFrozenJournalsOfTheReleaseAreRejoined(t *testing.T) {
	t.Parallel()
	host, guest := thawHomes(t)
	result := agree(t, host.start("rejoin", "--headless"), guest.start("rejoin", "--headless"))
	if e := agree(t, guest.start("verify", result.Replay)); e.Hash != result.Hash {
		t.Errorf("the match ended as %+v, and verifies as %+v", result, e)
	}
}

// expectReleasedHome checks that all of a furnished home opens, and that opening
// it changes nothing. Its one finished match ended on the hash.
func expectReleasedHome(t *testing.T, m *machine, hash string) {
	home, before := profile.Home{Dir: m.home}, filesUnder(t, m.home)
	want := profile.Settings{
		Format: 1, Name: "Åsa", Deck: "Night shift", Bot: "hard", Mode: "rush", Map: "quarry", TutorialOffered: true,
		EffectsVolume: 35, MusicVolume: 5, MuteEmotes: true, FullScreen: true, Scale: 110, ReducedMotion: true,
		Colours: "blue-orange", Keys: map[string]string{"card1": "Q"},
		Network: profile.Network{STUN: "127.0.0.1:3478", TURN: "127.0.0.1:3479", TURNUser: "asa", TURNPassword: "not a secret"},
	}
	if got, err := home.Settings(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the settings are %+v, %v", got, err)
	}

	p, released := pack.Standard(), pack.Builtin("woodland", 1)
	siege, _ := released.Deck("siege")
	if decks, err := home.Decks(p); err != nil || len(decks) != 1 || decks[0].Name != "Night shift" || p.DeckCode(decks[0].Cards) != released.DeckCode(siege.Cards) {
		t.Errorf("the decks are %+v, %v", decks, err)
	}

	history, unreadable, err := home.History()
	if err != nil || unreadable != 0 || len(history) != 1 || !history[0].Peer || history[0].Mode != "rush" {
		t.Fatalf("the history is %+v, with %d lines unreadable, %v", history, unreadable, err)
	}
	path := filepath.Join(home.ReplayDir(), filepath.Base(history[0].Replay))
	if e := agree(t, m.start("verify", path)); e.Hash != hash || e.Ticks != int(history[0].Ticks) {
		t.Errorf("the replay verifies as %+v", e)
	}

	doc, err := replay.Open(path)
	must(t, err)
	key, err := home.Key()
	must(t, err)
	if signer := doc.Replay.Proof.Agreement.Seated()[history[0].Seat].Key; !bytes.Equal(signer[:], key[32:]) {
		t.Errorf("the home's key is not %x, which signed its replay", signer)
	}

	if e := m.start("verify", filepath.Join(m.home, "reports")).last(1); e.Outcome != "unfinished" || e.Ticks != 200 {
		t.Errorf("the report verifies as %+v", e)
	}
	if after := filesUnder(t, m.home); !reflect.DeepEqual(before, after) {
		t.Error("opening the home changed its files")
	}
}

// filesUnder returns the content of every file in a folder but the empty ones, which are locks.
func filesUnder(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			files[path] = string(data)
		}
		return err
	}))
	return files
}
