package balance

import (
	"context"
	"slices"

	"bridgehead/sim"
)

// The report lists so many strong decks, which differ from each other by so many cards or more.
const (
	StrongDecks = 20
	CardsApart  = 3
)

// Report is what a run found. Unless it says otherwise, a deck's Rate is against the ready decks together.
type Report struct {
	Rounds        int // that were finished
	SearchMatches int
	Matches       int // the search's and the report's
	Interrupted   bool

	Finalists []Finalist   // the strongest first
	Strong    []RatedDeck  // likewise
	Ready     []Rate       // each of the pack's decks against the others
	Cards     []CardWorth  // the most worth first
	Traits    []TraitWorth // in the pack's order

	Faults          []Fault
	CountersChecked bool // false if the run ended before they all were
}

// RatedDeck is a deck and how it does.
type RatedDeck struct {
	Deck sim.Deck
	Rate Rate
	// Fresh is false if the run ended before the deck was measured. Rate is then of the search's own matches, which flatter it.
	Fresh bool
}

// CardWorth is how a card does.
type CardWorth struct {
	Card   sim.Card // with the trait that suits it best
	Strong int      // how many of the strong decks hold it
	Worth  float64  // the win rate that it adds to a strong deck, beside an average card
	Best   RatedDeck
}

// TraitWorth is how a trait does.
type TraitWorth struct {
	Trait      sim.TraitID
	Share      float64 // of the slots of the strong decks
	Worth      float64 // the win rate that it adds on one card, on average over those that it fits
	Throughout Rate    // of each ready deck with the trait wherever it fits, against that deck with no trait
}

// report measures what the search found, in about so many fresh matches. That is shared out in 96 parts.
func (s *search) report(ctx context.Context, matches int) *Report {
	r := &Report{Rounds: len(s.pool) - len(s.ready), SearchMatches: s.player.played}
	s.player.planned = s.player.played + matches
	part := func(parts, among int) int { return matches * parts / 96 / max(among, 1) }

	s.player.stage = "trying out the likeliest decks"
	tried := s.tryOut(ctx, part(30, 1))
	b := s.model.builder(evenField(s.ready))
	strong := distinct(tried, StrongDecks, CardsApart)
	forCards := s.bestForEachCard(tried)

	var first trials
	for _, d := range strong {
		first.add(s.againstReady(d), part(12, StrongDecks))
	}
	for _, d := range forCards {
		first.add(s.againstReady(d), part(12, len(forCards)))
	}
	for i, d := range s.ready {
		first.add(s.againstOtherReady(i, d), part(4, len(s.ready)))
	}
	traits := len(s.cards.content.Traits)
	for trait := 1; trait < traits; trait++ {
		first.add(s.againstPlain(sim.TraitID(trait)), part(8, traits-1))
	}
	s.player.stage = "measuring decks, cards and traits"
	results := first.play(ctx, s.player)

	r.Strong = s.rated(strong, results)
	rated := s.rated(slices.Concat(strong, forCards), results)
	// The model may underrate a card that needs a deck built round it, and a ready deck is often that deck.
	r.Cards = s.cardWorths(b, strong, s.rated(slices.Concat(strong, forCards, s.ready), results))
	r.Traits = s.traitWorths(b, strong, results)
	for i, d := range s.ready {
		r.Ready = append(r.Ready, sum(results.of(s.againstOtherReady(i, d))).rate())
	}
	s.player.stage = "measuring the finalists"
	r.Finalists = s.final(ctx, s.pickFinalists(rated, results), part(20, finalists), part(6, finalists), part(4, finalists))
	r.Matches = s.player.played
	return r
}

func (s *search) againstReady(d sim.Deck) (pairings []pairing) {
	for _, ready := range s.ready {
		pairings = append(pairings, pairing{d, ready})
	}
	return pairings
}

func (s *search) againstOtherReady(index int, d sim.Deck) []pairing {
	return slices.Delete(s.againstReady(d), index, index+1)
}

func (s *search) againstPlain(trait sim.TraitID) (pairings []pairing) {
	for _, d := range s.ready {
		if p := (pairing{s.cards.throughout(d, trait), s.cards.throughout(d, 0)}); p[0] != p[1] {
			pairings = append(pairings, p)
		}
	}
	return pairings
}

// rated returns the decks without repeats and with their rates, the best first. Those with no fresh matches keep their order.
func (s *search) rated(decks []sim.Deck, fresh results) (rated []RatedDeck) {
	for _, d := range ranked(decks, func(d sim.Deck) float64 { return sum(fresh.of(s.againstReady(d))).rate().Wins }) {
		t := sum(fresh.of(s.againstReady(d)))
		isFresh := t.matches > 0
		if !isFresh {
			for _, p := range s.againstReady(d) {
				t = t.plus(s.model.observed(p))
			}
		}
		rated = append(rated, RatedDeck{d, t.rate(), isFresh})
	}
	return rated
}
