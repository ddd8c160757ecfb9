package balance

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

func parse(t testing.TB, text string) *pack.Pack {
	t.Helper()
	p, err := pack.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// edited returns woodland 1 with one piece of its text replaced.
func edited(t *testing.T, old, replacement string) *pack.Pack {
	t.Helper()
	text := pack.Builtin("woodland", 1).Text
	if strings.Count(text, old) != 1 {
		t.Fatalf("%q is in the pack %d times", old, strings.Count(text, old))
	}
	return parse(t, strings.Replace(text, old, replacement, 1))
}

// withTroop returns woodland 1 with one more troop, and that card.
func withTroop(t *testing.T, keys string) (*pack.Pack, sim.Card) {
	t.Helper()
	p := edited(t, "[cards.bear]", "[cards]\nextra = { kind = 'troop', radius = 0.5, sight = 5, "+keys+" }\n[cards.bear]")
	card, err := p.Card("extra")
	if err != nil {
		t.Fatal(err)
	}
	return p, card
}

func options(t testing.TB, p *pack.Pack, modeName string, rounds, matches int) Options {
	t.Helper()
	mode, err := p.Mode(modeName)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Pack: p, Rules: p.Rules(mode, pack.Maps()[0]), Bot: bot.Normal, Seed: 1, Jobs: 2, Rounds: rounds, Matches: matches}
}

// smallPack has so many plain fighters, no traits, one ready deck and short matches.
func smallPack(t *testing.T, cards int) *pack.Pack {
	t.Helper()
	text := `format = 1
id = "small"
version = 1
rules = { refill = 0.5, start_energy = 5, max_energy = 10, deploy = 1, wake = 1, slow_percent = 65, haste_percent = 135, levels = [100, 100, 100, 100, 100, 100, 100, 100, 100, 100], keep = "tower", tower = "tower" }
modes.standard = { length = 30 }
units.tower = { kind = "building", health = 900, radius = 1, attack = { damage = 30, range = 6, period = 1, wind_up = 0.5 } }
decks.only = { cards = ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"] }
`
	for i := range cards {
		text += fmt.Sprintf(`cards.c%d = { kind = "troop", cost = 3, health = %d, radius = 0.5, mass = 5, speed = 2, sight = 5, `+
			"attack = { damage = 60, range = 0.5, period = 1, wind_up = 0.5 } }\n", i, 300+i)
	}
	return parse(t, text)
}

func TestTheReportDependsOnTheSeedAndNotOnTheJobs(t *testing.T) {
	t.Parallel()
	o := options(t, smallPack(t, 14), "standard", 3, 200)
	o.Jobs = 1
	alone := Run(t.Context(), o)
	o.Jobs = 5
	if together := Run(t.Context(), o); !reflect.DeepEqual(alone, together) {
		t.Errorf("one job gave\n%+v\nand five\n%+v", alone, together)
	}
	if alone.Rounds != 3 || alone.SearchMatches < 180 || alone.SearchMatches > 200 || len(alone.Finalists) != finalists {
		t.Errorf("3 rounds and 200 matches gave %d and %d, with %d finalists", alone.Rounds, alone.SearchMatches, len(alone.Finalists))
	}
	for i, d := range alone.Strong {
		for _, other := range alone.Strong[:i] {
			if distance(d.Deck, other.Deck) < CardsApart {
				t.Errorf("%v and %v are too much alike", d.Deck, other.Deck)
			}
		}
	}
	o.Seed++
	if reflect.DeepEqual(alone, Run(t.Context(), o)) {
		t.Error("another seed gave the same report")
	}
}

// brokenTroop is far too strong for its cost.
const brokenTroop = `cost = 3, health = 2000, mass = 9, speed = 1.5, ` +
	`attack = { damage = 200, range = 3, period = 1, wind_up = 0.4, hits = "both", radius = 1, shot_speed = 12 }`

func TestABrokenCardThatNoReadyDeckHoldsIsFound(t *testing.T) {
	t.Parallel()
	p, wolf := withTroop(t, brokenTroop)
	r := Run(t.Context(), options(t, p, "rush", 2, 400))
	if top := r.Cards[0]; top.Card.Kind != wolf.Kind || top.Strong < StrongDecks*3/4 {
		t.Errorf("%s is worth most, and is in %d strong decks", p.CardID(top.Card), top.Strong)
	}
	if best := r.Finalists[0]; !holds(best.Deck, wolf.Kind) || best.Rate.Wins < 0.9 || !best.Fresh {
		t.Errorf("the strongest deck is %+v", best)
	}
	for _, c := range r.Cards {
		if err := p.CheckDeck(c.Best.Deck); err != nil || !holds(c.Best.Deck, c.Card.Kind) {
			t.Errorf("the best deck for %s is %v: %v", p.CardID(c.Card), c.Best.Deck, err)
		}
	}
}

func TestABrokenTraitIsFound(t *testing.T) {
	t.Parallel()
	p := edited(t, "power = 20\nhealth = -17", "power = 100\nhealth = 100\nspeed = -1\nreach = -1")
	for _, trait := range Run(t.Context(), options(t, p, "rush", 1, 400)).Traits {
		if p.Traits[trait.Trait].ID == "fierce" && (trait.Throughout.Wins < 0.85 || trait.Share < 0.4 || trait.Worth <= 0) {
			t.Errorf("a trait that doubles everything is rated %+v", trait)
		}
	}
}

func TestAPackWithOnlyOneDeckInItIsReportedOn(t *testing.T) {
	t.Parallel()
	r := Run(t.Context(), options(t, smallPack(t, sim.DeckSize), "standard", 2, 20))
	// Against itself, a deck wins one seat of each seed.
	if len(r.Finalists) != 1 || r.Finalists[0].Rate.Wins != 0.5 || len(r.Cards) != sim.DeckSize || len(r.Traits) != 0 {
		t.Errorf("the report is %+v", r)
	}
}

func TestAnInterruptedRunStopsAndReportsWhatItHas(t *testing.T) {
	t.Parallel()
	for _, stage := range []string{"random decks", "round 2", "trying out", "measuring decks"} {
		ctx, interrupt := context.WithCancel(t.Context())
		o := options(t, smallPack(t, 14), "standard", 2, 200)
		var pairings, after int
		o.Jobs, o.Progress = 1, func(p Progress) {
			if strings.HasPrefix(p.Stage, stage) {
				pairings++
			}
			if pairings == 5 {
				after = p.Played
				interrupt()
			}
		}
		r := Run(ctx, o)
		interrupt()
		fresh := slices.ContainsFunc(r.Strong, func(d RatedDeck) bool { return d.Fresh })
		if !r.Interrupted || r.Matches != after || len(r.Strong) == 0 || fresh != (stage == "measuring decks") {
			t.Errorf("interrupted at %q after %d matches, the report is %+v", stage, after, r)
		}
	}
}

func TestADeckThatTheModelOverratesFallsInTheTryOuts(t *testing.T) {
	t.Parallel()
	p, slug := withTroop(t, `cost = 9, health = 1, mass = 1, speed = 0.5, attack = { damage = 1, range = 0.5, period = 2, wind_up = 1 }`)
	s := newSearch(options(t, p, "rush", 1, 0))
	for range 20 {
		lucky := s.cards.randomDeck(s.rng)
		lucky[max(0, slotOf(lucky, slug.Kind))] = slug
		s.model.observe(pairing{sorted(lucky), s.ready[0]}, tally{matches: 2, wins: 2, score: 2})
	}
	s.model.fit()
	if favourite := s.found(t.Context(), s.model.builder(evenField(s.ready)))[0]; !holds(favourite, slug.Kind) {
		t.Fatalf("the model's favourite is %v", favourite)
	}
	if best := s.tryOut(t.Context(), 500)[0]; holds(best, slug.Kind) {
		t.Errorf("the strongest deck after the try-outs is %v", best)
	}
}

func TestAReadyDeckThatWasLuckyLosesThePlayOffToHoldAFinalist(t *testing.T) {
	t.Parallel()
	p, wolf := withTroop(t, brokenTroop)
	s := newSearch(options(t, p, "rush", 1, 0))
	finalist, lucky, strong := s.ready[0], s.ready[1], s.ready[1]
	strong[0] = wolf
	s.ready = []sim.Deck{lucky, sorted(strong)}
	soFar := results{tallies: map[pairing]tally{
		{finalist, s.ready[0]}: {matches: 4, wins: 1},
		{finalist, s.ready[1]}: {matches: 4, wins: 2},
	}}
	if holder := s.findHolder(t.Context(), finalist, soFar, 120); holder != 1 {
		t.Errorf("the holder is deck %d", holder)
	}
}

func TestTheWeakestCardsGetNewDecksToTry(t *testing.T) {
	t.Parallel()
	s := newSearch(options(t, smallPack(t, 14), "standard", 1, 0))
	deck := func(cards ...int) (d sim.Deck) {
		for slot, card := range cards {
			d[slot].Kind = s.cards.kinds[card]
		}
		return sorted(d)
	}
	tried := []sim.Deck{deck(0, 1, 2, 3, 4, 5, 6, 7), deck(0, 1, 2, 3, 4, 8, 9, 13), deck(0, 1, 2, 3, 4, 5, 10, 12)}
	weak := s.weakest(tried)
	if want := []sim.KindID{s.cards.kinds[11], s.cards.kinds[10], s.cards.kinds[12]}; !slices.Equal(weak, want) {
		t.Fatalf("the weakest cards are %v, not %v", weak, want)
	}
	for _, kind := range weak {
		decks := s.hopefulsFor(kind, tried)
		if len(holding(decks, kind)) != decksPerWeakCard || len(withoutRepeats(slices.Concat(tried, decks))) != len(tried)+decksPerWeakCard {
			t.Errorf("card %d gets %v", kind, decks)
		}
	}
}

func TestAMatchIsTheOneThatSimulatePlays(t *testing.T) {
	t.Parallel()
	p := pack.Standard()
	mode, _ := p.Mode("rush")
	terms := match.Terms{Pack: p, Map: pack.Maps()[0], Mode: mode, Levels: [2]int32{5, 5}}
	o := match.Offline{Setup: terms.Setup(7, [2]string{"a", "b"})}
	for seat := range sim.Seat(2) {
		o.Decks[seat], o.Bots[seat] = p.Decks[seat].Cards, match.NewBot(bot.Normal, &o.Setup, seat)
	}
	var want sim.State
	simulator := match.Simulator{Visit: func(st *sim.State) { want = *st }}
	simulator.Play(o)
	if got := playMatch(t.Context(), sim.New(o.Setup.Rules()), bot.Normal, pairing{p.Decks[0].Cards, p.Decks[1].Cards}, 7); *got != want {
		t.Errorf("the match ends at tick %d with hash %v, and simulate's at %d with %v", got.Tick, got.Hash(), want.Tick, want.Hash())
	}
}

func TestTheEquilibriumOfRockPaperScissors(t *testing.T) {
	// Scissors lose double to rock, and the fourth deck loses to all.
	scores := [4][4]float64{{0, -1, 2, 1}, {1, 0, -1, 1}, {-2, 1, 0, 1}, {-1, -1, -1, 0}}
	decks := []sim.Deck{{{Kind: 0}}, {{Kind: 1}}, {{Kind: 2}}, {{Kind: 3}}}
	mix := equilibrium(decks, func(p pairing) float64 { return scores[p[0][0].Kind][p[1][0].Kind] })
	if !slices.EqualFunc(mix, []float64{0.25, 0.5, 0.25, 0}, func(o opponent, want float64) bool { return math.Abs(o.share-want) < 0.02 }) {
		t.Errorf("the mix is %v", mix)
	}
}

func TestIntervals(t *testing.T) {
	for _, c := range []struct {
		tally
		want Rate
	}{
		{tally{}, Rate{High: 1}},
		{tally{matches: 10, wins: 10}, Rate{1, 0.722, 1, 10}},
		{tally{matches: 2000, wins: 1400}, Rate{0.7, 0.68, 0.72, 2000}},
	} {
		if got := c.rate(); got != c.want {
			t.Errorf("%+v gives %+v, not %+v", c.tally, got, c.want)
		}
	}
}

// BenchmarkSurvey plays two matches of random decks, which is nearly all that a search spends its time on.
func BenchmarkSurvey(b *testing.B) {
	s := newSearch(options(b, pack.Standard(), "standard", 0, 0))
	for b.Loop() {
		s.survey(b.Context(), 2)
	}
}

func TestTheBestOfAnotherFamilyGoesOnBeforeANearCopyOfTheLeader(t *testing.T) {
	deck := func(first, last sim.KindID) (d sim.Deck) {
		for slot := range d {
			d[slot].Kind = first + sim.KindID(slot)
		}
		d[sim.DeckSize-1].Kind = last
		return d
	}
	var decks []sim.Deck
	for last := range sim.KindID(11) {
		decks = append(decks, deck(1, 20+last))
	}
	other := deck(10, 20)
	if got, want := qualifiers(append(decks, other)), []sim.Deck{decks[0], other, decks[1], decks[2]}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHalfOfTheRoundsDoWithoutTheStaples(t *testing.T) {
	t.Parallel()
	s := newSearch(options(t, smallPack(t, 14), "standard", 3, 200))
	s.survey(t.Context(), 40)
	s.model.fit()
	for i, want := range []int{0, 0, 3, 1, 0, 3, 0} {
		if got := s.goalOf(i + 1).without; len(got) != want {
			t.Errorf("round %d from the end does without %v, and not %d of the 14 cards", i+1, got, want)
		}
	}
	g := s.goalOf(3)
	s.round(t.Context(), g, 200)
	answer := s.pool[len(s.ready)]
	if slices.ContainsFunc(g.without, func(kind sim.KindID) bool { return holds(answer, kind) }) {
		t.Errorf("the answer %v holds one of %v", answer, g.without)
	}
}
