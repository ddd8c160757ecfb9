package balance

import (
	"math"
	"slices"

	"bridgehead/sim"
)

// How far from zero each sort of weight is expected to be before any match is played, as a standard deviation of the score.
// Those of cards and traits are wide enough for a broken pack. The others, and the variances below, are near those that
// best predict one search of woodland 2 from another.
const (
	cardSpread      = 0.10
	traitSpread     = 0.03
	cardTraitSpread = 0.022
	synergySpread   = 0.018
	matchupSpread   = 0.022
	makeupSpread    = 0.04
	deckSpread      = 0.05
)

// The variances of what the model cannot explain: in one match, and in all the matches between two given decks.
const (
	matchVariance   = 0.38
	pairingVariance = 0.03
)

// model predicts the score of one deck against another. It is a ridge regression, in which a deck's strength is a sum of
// weights: for each card, trait, card with trait and two cards together, for its makeup, and for that very deck. The score
// is the difference of two strengths, plus a weight for each card against each card.
type model struct {
	cards *catalogue
	kinds int // in the pack, cards or not

	// Where each sort of feature begins. Those of whole decks come last, as decks are met.
	cardAt, traitAt, cardTraitAt, synergyAt, matchupAt, makeupAt int

	weights   []float64
	prior     []float64 // the precision of each weight before any match
	precision []float64 // and after them all, leaving aside what the weights share

	decks  []sim.Deck // all that have played
	deckAt map[sim.Deck]int
	rows   []row
	rowOf  map[pairing]int
}

// row is all the matches of one pairing.
type row struct {
	plus, minus []int32 // the features that are 1 and -1
	tally
}

func (r *row) precision() float64 { return 1 / (matchVariance/float64(r.matches) + pairingVariance) }

func (r *row) times(weights []float64) (total float64) {
	for _, f := range r.plus {
		total += weights[f]
	}
	for _, f := range r.minus {
		total -= weights[f]
	}
	return total
}

func (r *row) addTo(vector []float64, amount float64) {
	for _, f := range r.plus {
		vector[f] += amount
	}
	for _, f := range r.minus {
		vector[f] -= amount
	}
}

func newModel(cards *catalogue) *model {
	kinds, traits := len(cards.content.Kinds), len(cards.content.Traits)
	m := &model{cards: cards, kinds: kinds, deckAt: map[sim.Deck]int{}, rowOf: map[pairing]int{}}
	m.cardAt = m.addFeatures(kinds, cardSpread)
	m.traitAt = m.addFeatures(traits, traitSpread)
	m.cardTraitAt = m.addFeatures(kinds*traits, cardTraitSpread)
	m.synergyAt = m.addFeatures(kinds*kinds, synergySpread)
	m.matchupAt = m.addFeatures(kinds*kinds, matchupSpread)
	m.makeupAt = m.addFeatures(makeupCounts*makeupValues, makeupSpread)
	return m
}

func (m *model) addFeatures(n int, spread float64) (first int) {
	first = len(m.weights)
	prior := slices.Repeat([]float64{1 / (spread * spread)}, n)
	m.weights = append(m.weights, make([]float64, n)...)
	m.prior = append(m.prior, prior...)
	m.precision = append(m.precision, prior...)
	return first
}

func (m *model) cardTrait(c sim.Card) int {
	return m.cardTraitAt + int(c.Kind)*len(m.cards.content.Traits) + int(c.Trait)
}

// pair numbers two kinds, in either order.
func (m *model) pair(a, b sim.KindID) int { return int(min(a, b))*m.kinds + int(max(a, b)) }

// A deck's makeup is a few counts, each with a weight for each value: a second spell may help where a fifth ruins.
const (
	makeupCounts = 5
	makeupValues = 32
)

func (m *model) makeup(d *sim.Deck) (features [makeupCounts]int) {
	var spells, buildings, hunters, antiAir, cost int
	for _, card := range d {
		k := &m.cards.content.Kinds[card.Kind]
		cost += int(k.Cost)
		switch {
		case k.Class == sim.Spell:
			spells++
		case k.Class == sim.Building:
			buildings++
		case k.HuntsBuildings:
			hunters++
		}
		if k.Attack.Hits&sim.Air != 0 && !k.HuntsBuildings {
			antiAir++
		}
	}
	for i, count := range [makeupCounts]int{spells, buildings, hunters, antiAir, cost / 3} {
		features[i] = m.makeupAt + i*makeupValues + min(count, makeupValues-1)
	}
	return features
}

// strength lists the features that a deck has whatever it plays against.
func (m *model) strength(d sim.Deck) (features []int32) {
	add := func(feature int) { features = append(features, int32(feature)) }
	for slot, card := range d {
		add(m.cardAt + int(card.Kind))
		add(m.traitAt + int(card.Trait))
		add(m.cardTrait(card))
		for _, other := range d[:slot] {
			add(m.synergyAt + m.pair(card.Kind, other.Kind))
		}
	}
	for _, feature := range m.makeup(&d) {
		add(feature)
	}
	if feature, known := m.deckAt[d]; known {
		add(feature)
	}
	return features
}

func (m *model) newRow(p pairing) row {
	r := row{plus: m.strength(p[0]), minus: m.strength(p[1])}
	for _, a := range p[0] {
		for _, b := range p[1] {
			switch feature := int32(m.matchupAt + m.pair(a.Kind, b.Kind)); {
			case a.Kind < b.Kind:
				r.plus = append(r.plus, feature)
			case a.Kind > b.Kind:
				r.minus = append(r.minus, feature)
			}
		}
	}
	return r
}

// observe adds a result, which counts from the next fit.
func (m *model) observe(p pairing, t tally) {
	if t.matches == 0 {
		return
	}
	for _, d := range p {
		if _, known := m.deckAt[d]; !known {
			m.deckAt[d] = m.addFeatures(1, deckSpread)
			m.decks = append(m.decks, d)
		}
	}
	if _, known := m.rowOf[p]; !known {
		m.rowOf[p] = len(m.rows)
		m.rows = append(m.rows, m.newRow(p))
	}
	r := &m.rows[m.rowOf[p]]
	r.tally = r.tally.plus(t)
}

// observed returns the matches that a pairing has had.
func (m *model) observed(p pairing) tally {
	if i, known := m.rowOf[p]; known {
		return m.rows[i].tally
	}
	return tally{}
}

// predict returns the expected score of the first deck. The more the two have met, the more it goes by those matches.
func (m *model) predict(p pairing) float64 {
	r := m.newRow(p)
	expected := r.times(m.weights)
	home, away := m.observed(p), m.observed(pairing{p[1], p[0]})
	const trust = matchVariance / pairingVariance // in the regression, as a number of matches
	return (trust*expected + home.score - away.score) / (trust + float64(home.matches+away.matches))
}

// fit moves the weights toward their best values by conjugate gradients, from where the last fit left them.
func (m *model) fit() {
	const steps = 16
	n := len(m.weights)
	residual, direction, product := make([]float64, n), make([]float64, n), make([]float64, n)
	for f := range n {
		m.precision[f] = m.prior[f]
		residual[f] = -m.prior[f] * m.weights[f]
	}
	for i := range m.rows {
		r := &m.rows[i]
		precision := r.precision()
		r.addTo(residual, precision*(r.score/float64(r.matches)-r.times(m.weights)))
		for _, features := range [...][]int32{r.plus, r.minus} {
			for _, f := range features {
				m.precision[f] += precision
			}
		}
	}
	lastSize := math.Inf(1)
	for range steps {
		var size, curvature float64
		for f := range n {
			size += residual[f] * residual[f] / m.precision[f]
		}
		if size < 1e-9 {
			return
		}
		for f := range n {
			direction[f] = residual[f]/m.precision[f] + direction[f]*size/lastSize
			product[f] = m.prior[f] * direction[f]
		}
		for i := range m.rows {
			r := &m.rows[i]
			r.addTo(product, r.precision()*r.times(direction))
		}
		for f := range n {
			curvature += direction[f] * product[f]
		}
		for f := range n {
			m.weights[f] += direction[f] * size / curvature
			residual[f] -= product[f] * size / curvature
		}
		lastSize = size
	}
}

// winsPerScore returns the gain in win rate that goes with a gain of one in the expected score.
func (m *model) winsPerScore() float64 {
	wins, scores := 0.6, 1.0 // a guess, which a few matches outweigh
	for i := range m.rows {
		r := &m.rows[i]
		expected := r.times(m.weights)
		wins += expected * (r.wins - float64(r.matches)/2)
		scores += expected * r.score
	}
	return wins / scores
}
