package balance

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

var allKnown = flag.Bool("all-known", false, "measure every known deck, those for hard bots too")

// knownDecks returns the strongest decks known for the standard pack between bots of a level. The strong decks come first,
// and then one for each card that they lack.
func knownDecks(t *testing.T, p *pack.Pack, level bot.Level) (decks []sim.Deck) {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("testdata/known-%s.txt", level))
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

func TestNoCardIsInMoreThanTwelveOfTheStrongestKnownDecks(t *testing.T) {
	p := pack.Standard()
	for _, level := range []bot.Level{bot.Normal, bot.Hard} {
		strong := knownDecks(t, p, level)[:StrongDecks]
		if kept := distinct(strong, StrongDecks, CardsApart); len(kept) < StrongDecks {
			t.Errorf("%s: only %d of the decks are far enough apart", level, len(kept))
		}
		for _, kind := range p.Cards() {
			if n := len(holding(strong, kind)); n > 12 {
				t.Errorf("%s: %s is in %d", level, p.Kinds[kind].ID, n)
			}
		}
	}
}

// One search finds a good deck for most cards, but not for all. These decks show that each card has one.
func TestEveryCardIsInAKnownDeckThatWinsHalf(t *testing.T) {
	t.Parallel()
	t.Run("normal", func(t *testing.T) { measureKnownDecks(t, bot.Normal) })
	if *allKnown {
		t.Run("hard", func(t *testing.T) { measureKnownDecks(t, bot.Hard) })
	}
}

// measureKnownDecks fails if a deck is too strong, or if a card is in none that wins half. Without -all-known, it leaves out
// any deck whose cards are all in decks that have won.
func measureKnownDecks(t *testing.T, level bot.Level) {
	p := pack.Standard()
	o := options(t, p, "standard", 0, 0)
	o.Bot = level
	s := newSearch(o)
	unproven := slices.Clone(s.cards.kinds)
	for i, d := range knownDecks(t, p, level) {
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
