package balance

import (
	"context"
	"slices"

	"bridgehead/sim"
)

const (
	finalists   = 5
	playOffSize = 3 // the ready decks that play off to be a finalist's holder
)

// Finalist is one of the strongest decks, measured once more and at length.
type Finalist struct {
	RatedDeck
	Holder int  // the index of the ready deck that did best against it
	Held   Rate // the finalist's against that deck, in further matches
}

// pickFinalists takes the decks that won most, and last the one that any single ready deck seems least able to hold.
func (s *search) pickFinalists(rated []RatedDeck, fresh results) []sim.Deck {
	var decks []sim.Deck
	for _, r := range rated {
		decks = append(decks, r.Deck)
	}
	for p, t := range fresh.all() {
		s.model.observe(p, t)
	}
	s.model.fit()
	// The model has now seen the fresh matches too, and its ranking is steadier than theirs alone.
	decks = ranked(decks, s.model.builder(evenField(s.ready)).value)
	picked := slices.Clone(decks[:min(len(decks), finalists-1)])
	rest := ranked(decks[len(picked):], func(d sim.Deck) float64 {
		var scores []float64
		for _, p := range s.againstReady(d) {
			scores = append(scores, s.model.predict(p))
		}
		return slices.Min(scores)
	})
	return append(picked, rest[:min(len(rest), 1)]...)
}

// final measures each finalist against the ready decks, finds its holder, and measures it against that one. The last takes
// new matches again, since the lowest of several rates is lower than the truth.
func (s *search) final(ctx context.Context, decks []sim.Deck, matches, playOffMatches, holderMatches int) (final []Finalist) {
	var together, alone trials
	for _, d := range decks {
		together.add(s.againstReady(d), matches)
	}
	results := together.play(ctx, s.player)
	for _, rated := range s.rated(decks, results) {
		f := Finalist{RatedDeck: rated, Holder: s.findHolder(ctx, rated.Deck, results, playOffMatches)}
		alone.add([]pairing{{f.Deck, s.ready[f.Holder]}}, holderMatches)
		final = append(final, f)
	}
	results = alone.play(ctx, s.player)
	for i, f := range final {
		final[i].Held = sum(results.of([]pairing{{f.Deck, s.ready[f.Holder]}})).rate()
	}
	return final
}

// findHolder returns the index of the ready deck that does best against a deck. Each has had too few matches so far to tell
// the best from the luckiest, so the leaders play off.
func (s *search) findHolder(ctx context.Context, d sim.Deck, soFar results, matches int) int {
	var playOff results
	hold := func(ready sim.Deck) float64 {
		p := pairing{d, ready}
		return -soFar.tallies[p].plus(playOff.tallies[p]).rate().High
	}
	leaders := ranked(s.ready, hold)
	leaders = leaders[:min(len(leaders), playOffSize)]
	var ts trials
	for _, ready := range leaders {
		ts.add([]pairing{{d, ready}}, matches/len(leaders))
	}
	playOff = ts.play(ctx, s.player)
	return slices.Index(s.ready, ranked(leaders, hold)[0])
}
