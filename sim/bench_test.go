package sim_test

import (
	"fmt"
	"hash/fnv"
	"slices"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

// BenchmarkYardstick measures the machine, so that figures from different
// machines can be compared as ratios.
func BenchmarkYardstick(b *testing.B) {
	data := make([]byte, 16<<10)
	for b.Loop() {
		h := fnv.New64a()
		_, _ = h.Write(data)
		h.Sum64()
	}
}

// recording is a match of random play, ready to be stepped without its bots.
type recording struct {
	start sim.State
	turns []sim.Turn
}

// record plays random matches with energy refilling at a rate, and counts their entities.
func record(b *testing.B, deck func(seed uint32) sim.Deck, rate int32) (s *sim.Sim, all []*recording, meanEntities float64) {
	rules := rulesOf(b, pack.Standard(), "standard", pack.Maps()[0])
	rules.Mode.Rates = []sim.Rate{{Times: rate}}
	s = sim.New(rules)
	var ticks, entities int
	for seed := range uint32(16) {
		g := &game{sim: s, st: sim.NewState(rules, sim.NewSetup(seed, evenLevels)), decks: [2]sim.Deck{deck(seed), deck(seed + 1)}}
		g.bots = [2]bot.Bot{bot.New(bot.Random, rules, bot.Dice(seed, 0)), bot.New(bot.Random, rules, bot.Dice(seed, 1))}
		r := &recording{start: *g.st}
		for ; !g.st.Over(); ticks++ {
			g.step()
			r.turns = append(r.turns, sim.Turn{Inputs: slices.Clone(g.turn.Inputs), Openings: slices.Clone(g.turn.Openings)})
			entities += g.st.Entities()
		}
		all = append(all, r)
	}
	return s, all, float64(entities) / float64(ticks)
}

func benchmarkMatches(b *testing.B, deck func(uint32) sim.Deck, rate int32) {
	s, all, entities := record(b, deck, rate)
	ticks, st := 0, new(sim.State)
	b.ReportAllocs()
	for b.Loop() {
		for _, r := range all {
			*st = r.start
			for _, turn := range r.turns {
				s.Step(st, turn)
			}
			ticks += len(r.turns)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(ticks), "ns/tick")
	b.ReportMetric(entities, "entities")
}

// The rates of energy are chosen to give about 14 and about 47 entities.

func BenchmarkRandomMatches(b *testing.B) {
	decks := pack.Standard().Decks
	benchmarkMatches(b, func(seed uint32) sim.Deck { return decks[int(seed)%len(decks)].Cards }, 3)
}

func BenchmarkSwarmMatches(b *testing.B) {
	swarm, _ := pack.Standard().Deck("swarm")
	benchmarkMatches(b, func(uint32) sim.Deck { return swarm.Cards }, 8)
}

// melee places sturdy melee units at random on their own halves, and runs 20 ticks.
func melee(b *testing.B, units int) (*sim.Sim, *sim.State) {
	rules := rulesOf(b, load(b, "testdata/frozen.toml", pack.Parse), "standard", pack.Maps()[0])
	knight, _ := load(b, "testdata/frozen.toml", pack.Parse).Card("knight")
	s, st, dice := sim.New(rules), sim.NewState(rules, sim.NewSetup(1, evenLevels)), sim.NewDice(1, 9)
	for i := range units {
		s.Put(st, sim.Seat(i%2), knight, fixed.Vec{X: fixed.Num(dice.Intn(15 * 1024)), Y: fixed.Num(dice.Intn(18 * 1024))})
	}
	for range 20 {
		s.Step(st, sim.Turn{})
	}
	return s, st
}

func BenchmarkMelee(b *testing.B) {
	for _, units := range []int{100, 1000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			s, start := melee(b, units)
			st := new(sim.State)
			b.ReportAllocs()
			for b.Loop() {
				for *st = *start; st.Tick < start.Tick+100; {
					s.Step(st, sim.Turn{})
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(100*b.N), "ns/tick")
			b.ReportMetric(float64(st.Entities()), "left")
		})
	}
}

// A snapshot copies the whole State, so it costs the same at any count.
func BenchmarkSnapshot(b *testing.B) {
	_, st := melee(b, 1000)
	snapshot := new(sim.State)
	for b.Loop() {
		*snapshot = *st
	}
}

func BenchmarkHash(b *testing.B) {
	_, st := melee(b, 14)
	b.ReportAllocs()
	for b.Loop() {
		st.Hash()
	}
}
