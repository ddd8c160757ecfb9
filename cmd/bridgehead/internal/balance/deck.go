package balance

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// catalogue is what a deck can be made of.
type catalogue struct {
	content *sim.Content
	kinds   []sim.KindID    // the cards
	traits  [][]sim.TraitID // by kind: no trait, and then those that fit
}

func newCatalogue(p *pack.Pack) *catalogue {
	c := &catalogue{content: p.Content, kinds: p.Cards(), traits: make([][]sim.TraitID, len(p.Kinds))}
	for _, kind := range c.kinds {
		for id, trait := range p.Content.Traits {
			if id == 0 || trait.Fits(&p.Content.Kinds[kind]) {
				c.traits[kind] = append(c.traits[kind], sim.TraitID(id))
			}
		}
	}
	return c
}

func (c *catalogue) randomDeck(rng *rand.Rand) (d sim.Deck) {
	for slot, i := range rng.Perm(len(c.kinds))[:sim.DeckSize] {
		kind := c.kinds[i]
		d[slot] = sim.Card{Kind: kind, Trait: c.traits[kind][rng.IntN(len(c.traits[kind]))]}
	}
	return sorted(d)
}

// throughout returns the deck with a trait on every card that it fits, and no other trait.
func (c *catalogue) throughout(d sim.Deck, trait sim.TraitID) sim.Deck {
	for slot, card := range d {
		d[slot].Trait = 0
		if slices.Contains(c.traits[card.Kind], trait) {
			d[slot].Trait = trait
		}
	}
	return d
}

// sorted gives a deck the one order in which the search holds it. A match shuffles it anyway.
func sorted(d sim.Deck) sim.Deck {
	slices.SortFunc(d[:], func(a, b sim.Card) int { return cmp.Compare(a.Kind, b.Kind) })
	return d
}

// slotOf returns where a deck holds a card, or -1.
func slotOf(d sim.Deck, kind sim.KindID) int {
	return slices.IndexFunc(d[:], func(c sim.Card) bool { return c.Kind == kind })
}

func holds(d sim.Deck, kind sim.KindID) bool { return slotOf(d, kind) >= 0 }

// holding returns those of some decks that hold a card.
func holding(decks []sim.Deck, kind sim.KindID) []sim.Deck {
	return slices.DeleteFunc(slices.Clone(decks), func(d sim.Deck) bool { return !holds(d, kind) })
}

// distance counts the cards of a that b lacks, whatever their traits.
func distance(a, b sim.Deck) (n int) {
	for _, card := range a {
		if !holds(b, card.Kind) {
			n++
		}
	}
	return n
}

// apart reports whether a deck differs from each of some others by so many cards or more.
func apart(d sim.Deck, others []sim.Deck, cards int) bool {
	return !slices.ContainsFunc(others, func(other sim.Deck) bool { return distance(d, other) < cards })
}

// distinct returns the first n decks that each differ from all before them by some cards or more.
func distinct(decks []sim.Deck, n, cards int) (kept []sim.Deck) {
	for _, d := range decks {
		if len(kept) < n && apart(d, kept, cards) {
			kept = append(kept, d)
		}
	}
	return kept
}

func withoutRepeats(decks []sim.Deck) (kept []sim.Deck) {
	seen := make(map[sim.Deck]bool, len(decks))
	for _, d := range decks {
		if !seen[d] {
			seen[d] = true
			kept = append(kept, d)
		}
	}
	return kept
}

// ranked returns the decks without repeats, the highest value first.
func ranked(decks []sim.Deck, value func(sim.Deck) float64) (order []sim.Deck) {
	order = withoutRepeats(decks)
	values := make(map[sim.Deck]float64, len(order))
	for _, d := range order {
		values[d] = value(d)
	}
	slices.SortStableFunc(order, func(a, b sim.Deck) int { return cmp.Compare(values[b], values[a]) })
	return order
}
