package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/net/proof"
	"bridgehead/sim"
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
		void:   {keysOf(void), "No result is"},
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

const protocol2Samples = "../../game/replay/testdata/protocol2-rules1-pack1-"

func TestRequireSigned(t *testing.T) {
	t.Parallel()
	doc, err := replay.Open(protocol2Samples + "signed.json")
	must(t, err)
	doc.Replay.Transcript.Signatures[1] = nil
	halfSigned := filepath.Join(t.TempDir(), "half.json")
	must(t, doc.Replay.Save(halfSigned))
	for path, want := range map[string]int{protocol2Samples + "signed.json": 0, protocol2Samples + "forfeit.json": 0, halfSigned: 1} {
		_, _, plain := runHere(t, "verify", path)
		if _, _, strict := runHere(t, "verify", "--require-signed", path); plain != 0 || strict != want {
			t.Errorf("%s has the status %d, and with --require-signed %d", path, plain, strict)
		}
	}
	if text, _, _ := runHere(t, "verify", protocol2Samples+"forfeit.json"); !strings.Contains(text, "had forfeited") || !strings.Contains(text, "by the referee with the key") {
		t.Errorf("a forfeit gave %q", text)
	}
}

func TestTwoFilesThatConflictNameWhoSignedBoth(t *testing.T) {
	t.Parallel()
	cheat := newMachine(t)
	host, listening := newMachine(t).host("--speed", "100", "--mode", "rush")
	genuine := agree(t, cheat.start("join", listening.Invite, "--headless", "--name", "Birch"), host).Replay
	key, err := profile.Home{Dir: cheat.home}.Key()
	must(t, err)

	// The guest signs a second log, which has a resignation just after the end.
	doc, err := replay.Open(genuine)
	must(t, err)
	r, roster := doc.Replay, doc.Replay.Roster()
	history := proof.NewHistory(roster)
	r.Transcript.Tails[1] = []proof.Frame{{Tick: r.Result.Ticks, Plays: []proof.Play{{Slot: sim.Resign}}}}
	for party, seated := range roster.Parties {
		history, _ = history.With(party, 0, framesOf(r, seated.Seat))
		history, _ = history.With(party, r.Result.Ticks, r.Transcript.Tails[party])
	}
	r.Transcript.Heads[1] = history.Head(1, r.Result.Ticks+1, r.Result.Ticks, proof.Signature{})
	r.Transcript.Heads[1].Sign(key, roster.Match, 1)
	forked := filepath.Join(t.TempDir(), "forked.json")
	must(t, r.Save(forked))

	cheat.start("verify", forked, forked).last(0)
	if e := cheat.start("verify", genuine, forked).last(1); e.Event != "conflict" || e.Name != "Birch" {
		t.Errorf("the two files gave %+v", e)
	}
}

// framesOf returns the frames of a seat that never played twice on one tick.
func framesOf(r *replay.Replay, seat sim.Seat) (frames []proof.Frame) {
	opened := map[int32]bool{sim.Resign: true}
	for _, in := range r.Inputs {
		if in.Seat != seat {
			continue
		}
		play := proof.Play{Slot: in.Slot, X: in.X, Y: in.Y}
		if !opened[in.Slot] {
			card := r.Decks[seat][in.Slot]
			play.Opening = &proof.Opening{Kind: card.Kind, Trait: card.Trait, Salt: *r.Transcript.Salts[seat][in.Slot]}
		}
		opened[in.Slot] = true
		frames = append(frames, proof.Frame{Tick: in.Tick, Plays: []proof.Play{play}})
	}
	return frames
}
