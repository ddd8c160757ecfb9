package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bridgehead/game/replay"
)

func TestVerifySaysWhoseKeysSignedOrThatNobodyDid(t *testing.T) {
	t.Parallel()
	const signed, void = "../../game/replay/testdata/rules1-pack1-signed-host.json", "../../game/replay/testdata/rules1-pack1-void-host.json"
	keysOf := func(path string) (keys []string) {
		doc, err := replay.Open(path)
		must(t, err)
		for _, party := range doc.Replay.Proof.Agreement.Seated() {
			keys = append(keys, fmt.Sprintf("%x", party.Key[:]))
		}
		return keys
	}
	doc, err := replay.Open(signed)
	must(t, err)
	forged := filepath.Join(t.TempDir(), "forged.json")
	doc.Replay.Proof = nil
	slices.Reverse(doc.Replay.Names[:])
	must(t, doc.Replay.Save(forged))

	for path, want := range map[string]struct {
		keys []string
		text string
	}{
		signed: {keysOf(signed), "Signed by both players"},
		void:   {keysOf(void), "but no result, are signed by"},
		forged: {nil, "Nobody signed this"},
	} {
		text, _, _ := runHere(t, "verify", path)
		unsaid := slices.ContainsFunc(want.keys, func(key string) bool { return !strings.Contains(text, key) })
		if !strings.Contains(text, want.text) || unsaid || strings.Count(text, "\n") != 1 {
			t.Errorf("%s gave %q", path, text)
		}
		out, _, _ := runHere(t, "verify", "--json", path)
		var l struct{ Keys []string }
		if err := json.Unmarshal([]byte(out), &l); err != nil || l.Keys == nil || !slices.Equal(l.Keys, want.keys) {
			t.Errorf("%s gave %s", path, out)
		}
	}
}
