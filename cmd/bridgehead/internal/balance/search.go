package balance

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"bridgehead/sim"
)

const (
	surveyParts   = 10  // the survey is one part in so many of the search
	leastRound    = 200 // matches, unless more rounds are asked for
	heats         = 4   // of a race; a third of the decks go on from each to the next
	maxCandidates = 400 // in a race; a larger one gives each more matches
	familyApart   = 5   // cards by which two decks must differ to count as of different families
)

// search is the double oracle.
type search struct {
	cards  *catalogue
	rng    *rand.Rand
	model  *model
	player *player

	ready []sim.Deck // the pack's
	pool  []sim.Deck // those, and then each round's answer
}

func (s *search) run(ctx context.Context, o Options) {
	matches := cmp.Or(o.Matches, cmp.Or(o.Rounds, DefaultRounds)*MatchesPerRound)
	s.player.stage = "random decks"
	if o.timed() {
		for began := time.Now(); time.Since(began) < o.Limit/2/surveyParts && ctx.Err() == nil; {
			s.survey(ctx, 8*o.Jobs)
		}
		matches = s.player.played * surveyParts
		s.player.planned = 2 * matches
	} else {
		s.player.planned = matches + reportSize(matches)
		s.survey(ctx, matches/surveyParts)
	}
	s.model.fit()

	rounds := cmp.Or(o.Rounds, max(1, min(matches/leastRound, DefaultRounds)))
	for left := rounds; left > 0 && ctx.Err() == nil; left-- {
		s.player.stage = fmt.Sprintf("round %d of %d", rounds-left+1, rounds)
		s.round(ctx, s.goalOf(left), (matches-s.player.played)/left)
	}
}

// goal is what a round looks for.
type goal struct {
	against, others field        // the decks to beat, and those that the answer then meets too
	without         []sim.KindID // cards to do without
}

// goalOf returns the goal of a round, counted from the last. The rounds take turns at what players look for: a deck that beats
// the ready ones, one that beats the best of all so far, and one that wins without the cards that everybody plays.
func (s *search) goalOf(round int) goal {
	ready, best := evenField(s.ready), equilibrium(s.pool, s.model.predict)
	cards := len(s.cards.kinds)
	switch round % 6 {
	case 1:
		return goal{against: ready, others: best}
	case 2, 5:
		return goal{against: best, others: ready}
	case 4:
		return goal{against: ready, others: best, without: s.staples(cards / 10)}
	}
	return goal{against: ready, others: best, without: s.staples(cards / 4)}
}

// staples returns the n cards that the strongest decks so far hold most often.
func (s *search) staples(n int) []sim.KindID {
	known := ranked(slices.Concat(s.ready, s.model.decks), s.model.builder(evenField(s.ready)).value)
	uses := make([]int, len(s.cards.traits))
	for _, d := range distinct(known, StrongDecks, CardsApart) {
		for _, card := range d {
			uses[card.Kind]++
		}
	}
	kinds := slices.Clone(s.cards.kinds)
	slices.SortStableFunc(kinds, func(a, b sim.KindID) int { return uses[b] - uses[a] })
	return kinds[:n]
}

func (s *search) builder(g goal) *builder { return s.model.builder(g.against).without(g.without) }

// learn plays pairings, and tells the model.
func (s *search) learn(ctx context.Context, pairings []pairing) {
	for i, t := range s.player.play(ctx, pairings) {
		s.model.observe(pairings[i], t)
	}
}

// survey plays random decks against each other, which teaches the model about every card.
func (s *search) survey(ctx context.Context, matches int) {
	pairings := make([]pairing, matches/2)
	for i := range pairings {
		pairings[i] = pairing{s.cards.randomDeck(s.rng), s.cards.randomDeck(s.rng)}
	}
	s.learn(ctx, pairings)
}

// round adds the best answer to a field to the pool. The answer also meets the other decks, so that its place is known.
func (s *search) round(ctx context.Context, g goal, matches int) {
	heat := matches * 2 / (2*heats + 1)
	candidates := s.propose(s.builder(g), min(max(heat/2, 1), maxCandidates))
	candidates = slices.DeleteFunc(candidates, func(d sim.Deck) bool { return slices.Contains(s.pool, d) })
	if len(candidates) == 0 {
		return // a small pack has run out of decks
	}
	answer := s.race(ctx, candidates, g, heat)
	s.meet(ctx, []sim.Deck{answer}, g.others, heat/2)
	if ctx.Err() == nil {
		s.pool = append(s.pool, answer)
	}
}

// propose returns up to n decks that may beat a field, the likeliest first. The model learns a family of decks only by
// playing it, so some come from the best of every family and from the ready decks, however little it thinks of those.
func (s *search) propose(b *builder, n int) []sim.Deck {
	known := ranked(slices.Concat(s.ready, s.model.decks), b.value)
	leaders := slices.Concat(distinct(known, 4, 2), distinct(known, 6, familyApart))
	decks := slices.Clone(leaders[:min(len(leaders), n/8)])
	for len(decks) < n {
		guess, start := b.guess(s.rng), s.cards.randomDeck(s.rng)
		switch len(decks) % 5 {
		case 0:
			decks = append(decks, guess.climb(start))
		case 1:
			// A card that the model thinks little of gets its chance in the best deck for it.
			decks = append(decks, guess.climb(start, s.cards.kinds[s.rng.IntN(len(s.cards.kinds))]))
		case 2:
			decks = append(decks, guess.replace(s.ready[s.rng.IntN(len(s.ready))], 1+s.rng.IntN(3), s.rng))
		default:
			decks = append(decks, guess.vary(leaders[s.rng.IntN(len(leaders))], s.rng))
		}
	}
	return ranked(decks, b.value)
}

// race finds the best of some decks by successive halving, with so many matches in each heat. They are ranked by the model,
// so a deck is judged by the matches of the decks that are like it as well as by its own.
func (s *search) race(ctx context.Context, decks []sim.Deck, g goal, heat int) sim.Deck {
	for i := 0; i < heats && ctx.Err() == nil; i++ {
		s.meet(ctx, decks, g.against, heat)
		s.model.fit()
		decks = qualifiers(ranked(decks, s.builder(g).value))
	}
	return decks[0]
}

// qualifiers returns the third of some ranked decks that goes on to the next heat. Up to half of them are the best of
// their families, so that near copies of one deck cannot take all the matches.
func qualifiers(decks []sim.Deck) []sim.Deck {
	n := (len(decks) + 2) / 3
	heads := distinct(decks, (n+1)/2, familyApart)
	rest := slices.DeleteFunc(slices.Clone(decks), func(d sim.Deck) bool { return slices.Contains(heads, d) })
	return slices.Concat(heads, rest)[:n]
}

// meet shares out some matches among decks. Each meets the field's decks in proportion to their shares.
func (s *search) meet(ctx context.Context, decks []sim.Deck, against field, matches int) {
	var pairings []pairing
	each := max(1, matches/2/len(decks))
	for _, d := range decks {
		offset := s.rng.Float64()
		for i := range each {
			pairings = append(pairings, pairing{d, against.at((float64(i) + offset) / float64(each))})
		}
	}
	s.learn(ctx, pairings)
}
