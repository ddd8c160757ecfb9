// Package balance attacks a card pack as its players will, and reports what it finds.
//
// The search is a double oracle: each round finds the best answer to the decks so far and adds it to them. A regression over
// every match played proposes the candidates, which then race by successive halving. All that the report says of a deck is
// measured afterwards on fresh matches, since the matches that picked a deck flatter it.
//
// Only the matches run in parallel. Every choice is made on one goroutine from results in a fixed order, so a search with no time
// limit depends on its seed and not on the number of jobs.
package balance

import (
	"context"
	"math/rand/v2"
	"time"

	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// The usual size of a search.
const (
	DefaultRounds   = 30
	MatchesPerRound = 1000
)

// Options says what to search, and for how long.
type Options struct {
	Pack  *pack.Pack
	Rules *sim.Rules // of that pack
	Bot   bot.Level  // plays both seats
	Seed  uint32
	Jobs  int

	// Rounds and Matches size the search, and either follows from the other if it is zero. The report takes half as many
	// matches again as the search. If both are zero, the search is sized to fill Limit, or is of the usual size if that is zero too.
	Rounds, Matches int
	// Limit, if not zero, is the time for the search and the report together.
	Limit time.Duration

	// Progress, if set, is called after each match, from any goroutine.
	Progress func(Progress)
}

// Progress is how far a run has come.
type Progress struct {
	Stage   string
	Played  int
	Planned int // an estimate; zero while the speed of a timed run is unknown
}

// Run searches and reports. If ctx ends first, it returns at once with what is known by then.
func Run(ctx context.Context, o Options) *Report {
	began := time.Now()
	searching, measuring := ctx, ctx
	if o.Limit > 0 {
		var stopSearching, stopMeasuring context.CancelFunc
		searching, stopSearching = context.WithDeadline(ctx, began.Add(o.Limit/2))
		defer stopSearching()
		measuring, stopMeasuring = context.WithDeadline(ctx, began.Add(o.Limit))
		defer stopMeasuring()
	}
	s := newSearch(o)
	faults, checked := checkCounters(searching, o.Pack)
	s.run(searching, o)

	matches := reportSize(s.player.played)
	if o.timed() {
		// The machine may have slowed down or sped up, so plan from its speed so far.
		spent := time.Since(began)
		matches = int(0.9 * float64(s.player.played) * float64(o.Limit-spent) / float64(spent))
	}
	r := s.report(measuring, matches)
	r.Faults, r.CountersChecked = faults, checked
	r.Interrupted = ctx.Err() != nil
	return r
}

// reportSize returns the matches of a report that has no time limit.
func reportSize(searched int) int { return searched * 8 / 5 }

// timed reports whether the time limit alone sizes the search.
func (o *Options) timed() bool { return o.Limit > 0 && o.Rounds == 0 && o.Matches == 0 }

func newSearch(o Options) *search {
	rng := rand.New(rand.NewPCG(uint64(o.Seed), 0))
	cards := newCatalogue(o.Pack)
	s := &search{
		cards: cards, rng: rng, model: newModel(cards),
		player: newPlayer(o, rng.Uint32()),
	}
	for _, d := range o.Pack.Decks {
		s.ready = append(s.ready, sorted(d.Cards))
	}
	s.pool = append(s.pool, s.ready...)
	return s
}
