package balance

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/pack"
)

var allKnown = flag.Bool("all-known", false, "measure every known deck, even if its cards are all in decks that have won")

// knownDecks returns the strongest decks known for the standard pack.
func knownDecks(t *testing.T, p *pack.Pack) (decks []sim.Deck) {
	t.Helper()
	text, err := os.ReadFile("testdata/known-decks.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var d sim.Deck
		for slot, id := range strings.Split(strings.TrimSpace(line), ",") {
			if d[slot], err = p.Card(id); err != nil {
				t.Fatal(err)
			}
		}
		if err := p.CheckDeck(d); err != nil {
			t.Fatal(err)
		}
		decks = append(decks, sorted(d))
	}
	return decks
}

// One search finds a good deck for most cards, but not for all. These decks show that each card has one.
func TestEveryCardIsInAKnownDeckThatWinsHalf(t *testing.T) {
	t.Parallel()
	p := pack.Standard()
	s := newSearch(options(t, p, "standard", 0, 0))
	unproven := slices.Clone(s.cards.kinds)
	for i, d := range knownDecks(t, p) {
		held := func(kind sim.KindID) bool { return holds(d, kind) }
		if !*allKnown && !slices.ContainsFunc(unproven, held) {
			continue
		}
		matches := 240
		if *allKnown {
			matches = 600
		}
		var ts trials
		ts.add(s.againstReady(d), matches)
		rate := sum(ts.play(t.Context(), s.player).of(s.againstReady(d))).rate()
		t.Logf("deck %d: %+v", i+1, rate)
		if rate.Low > 0.7 {
			t.Errorf("deck %d is too strong", i+1)
		}
		if rate.Wins >= 0.5 {
			unproven = slices.DeleteFunc(unproven, held)
		}
	}
	for _, kind := range unproven {
		t.Errorf("no known deck with %s wins half", p.Kinds[kind].ID)
	}
}
