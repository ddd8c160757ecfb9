package balance

import (
	"context"
	"slices"

	"bridgehead/sim"
)

const (
	tryOutHeats      = 5
	contenders       = 30 // of the decks tried so far, which play again in each heat
	weakCards        = 3  // that get more decks than the others in each heat
	decksPerWeakCard = 3  // of those tried so far, and as many new ones
	// modelTrust is how many of a deck's own matches the model's opinion of it is worth.
	modelTrust = 100
)

// tryOut returns the decks that the report chooses from, the strongest first. Of a great many decks that have never played, those
// that the model likes best are those that it overrates most. So each must play the ready decks before it can be called strong.
// The best go on to the next heat, along with what the model proposes once it has thought again.
func (s *search) tryOut(ctx context.Context, matches int) []sim.Deck {
	tried, records := s.pool, map[sim.Deck]tally{}
	for heat := 0; heat == 0 || heat < tryOutHeats && ctx.Err() == nil; heat++ {
		decks := slices.Concat(distinct(tried, contenders, CardsApart), s.bestForEachCard(tried))
		weak := s.weakest(tried)
		for _, kind := range weak {
			decks = append(decks, bestWith(kind, tried)...)
		}
		if heat < tryOutHeats-1 {
			decks = append(decks, s.hopefuls(ctx, tried)...)
			for _, kind := range weak {
				decks = append(decks, s.hopefulsFor(kind, tried)...)
			}
		}
		decks = withoutRepeats(decks)
		var ts trials
		for _, d := range decks {
			ts.add(s.againstReady(d), matches/tryOutHeats/len(decks))
		}
		for p, t := range ts.play(ctx, s.player).all() {
			s.model.observe(p, t)
			records[p[0]] = records[p[0]].plus(t)
		}
		s.model.fit()
		tried = ranked(slices.Concat(tried, decks), s.winRate(records))
	}
	return tried
}

// winRate returns a function that estimates a deck's win rate against the ready decks, from the model and the deck's own record.
func (s *search) winRate(records map[sim.Deck]tally) func(sim.Deck) float64 {
	b, scale := s.model.builder(evenField(s.ready)), s.model.winsPerScore()
	var even float64 // the value of a deck that wins half
	for _, d := range s.ready {
		even += b.value(d) / float64(len(s.ready))
	}
	return func(d sim.Deck) float64 {
		expected, record := 0.5+scale*(b.value(d)-even), records[d]
		return (modelTrust*expected + record.wins) / (modelTrust + float64(record.matches))
	}
}

// hopefuls returns the decks that may belong among the strongest: the model's choice, its choice for each card, and for each
// of the leading decks the best that is just far enough from it to count as another.
func (s *search) hopefuls(ctx context.Context, tried []sim.Deck) []sim.Deck {
	b := s.model.builder(evenField(s.ready))
	found := s.found(ctx, b)
	decks := slices.Concat(distinct(found, StrongDecks/2, CardsApart), s.bestForEachCard(found))
	leaders := distinct(tried, StrongDecks, CardsApart)
	for _, leader := range leaders {
		if near := s.neighbours(b, leader, leaders); len(near) > 0 {
			decks = append(decks, near[0])
		}
	}
	return decks
}

// weakest returns the cards whose best decks come last in a ranking, after any that it lacks.
func (s *search) weakest(ranking []sim.Deck) []sim.KindID {
	place := func(kind sim.KindID) int {
		if i := slices.IndexFunc(ranking, func(d sim.Deck) bool { return holds(d, kind) }); i >= 0 {
			return i
		}
		return len(ranking)
	}
	kinds := slices.Clone(s.cards.kinds)
	slices.SortStableFunc(kinds, func(a, b sim.KindID) int { return place(b) - place(a) })
	return kinds[:weakCards]
}

// bestWith returns the first few decks of a ranking that hold a card.
func bestWith(kind sim.KindID, ranking []sim.Deck) []sim.Deck {
	decks := holding(ranking, kind)
	return decks[:min(len(decks), decksPerWeakCard)]
}

// hopefulsFor returns untried decks that may suit a card. The model picks them from new decks built round it, from its
// best decks with a card changed, and from the leaders with it put in.
func (s *search) hopefulsFor(kind sim.KindID, tried []sim.Deck) []sim.Deck {
	const tries = 40 // of each sort
	b := s.model.builder(evenField(s.ready))
	best := bestWith(kind, tried)
	var decks []sim.Deck
	for i := range tries {
		decks = append(decks, b.guess(s.rng).climb(s.cards.randomDeck(s.rng), kind))
		if len(best) > 0 {
			decks = append(decks, b.vary(best[i%len(best)], s.rng))
		}
		if leader := tried[i%len(tried)]; !holds(leader, kind) {
			leader[s.rng.IntN(sim.DeckSize)] = b.bestTrait(kind)
			decks = append(decks, sorted(leader))
		}
	}
	untried := slices.DeleteFunc(holding(decks, kind), func(d sim.Deck) bool { return slices.Contains(tried, d) })
	return distinct(ranked(untried, b.value), decksPerWeakCard, 2)
}

// neighbours returns decks that are as near to one as they can be while apart from some others, the likeliest to win first.
func (s *search) neighbours(b *builder, d sim.Deck, others []sim.Deck) (near []sim.Deck) {
	const tries = 56 // as many as there are ways to pick three cards of eight
	for range tries {
		if changed := b.replace(d, CardsApart, s.rng); apart(changed, others, CardsApart) {
			near = append(near, changed)
		}
	}
	return ranked(near, b.value)
}

// found returns every deck that has played and the model's last proposals, with the likeliest to beat the ready decks first.
func (s *search) found(ctx context.Context, b *builder) []sim.Deck {
	decks := slices.Concat(s.ready, s.model.decks)
	for _, kind := range s.cards.kinds {
		decks = append(decks, b.climb(s.cards.randomDeck(s.rng), kind))
		for i := 0; i < 8 && ctx.Err() == nil; i++ {
			decks = append(decks, b.climb(s.cards.randomDeck(s.rng), kind))
		}
	}
	return ranked(decks, b.value)
}

// bestForEachCard returns the first of some decks that holds each card, if any does.
func (s *search) bestForEachCard(ranking []sim.Deck) (decks []sim.Deck) {
	for _, kind := range s.cards.kinds {
		i := slices.IndexFunc(ranking, func(d sim.Deck) bool { return holds(d, kind) })
		if i >= 0 && !slices.Contains(decks, ranking[i]) {
			decks = append(decks, ranking[i])
		}
	}
	return decks
}
