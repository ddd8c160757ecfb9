package player

import (
	"slices"
	"testing"
	"time"

	"bridgehead/sim"
	"bridgehead/sim/pack"
)

const delay = 4

// match has a player in each place.
type match struct {
	sim     *sim.Sim
	st      *sim.State
	players []*Player
	decks   []sim.Deck
	teams   [2]Team
}

// newMatch seats one level against another, with ready decks in turn from a seed.
func newMatch(mode string, size int, seed uint32, levels ...string) *match {
	p := pack.Standard()
	chosen, _ := p.Mode(mode)
	rules := p.Rules(chosen, pack.Maps()[0])
	m := &match{sim: sim.New(rules), st: sim.NewState(rules, sim.NewTeamSetup(seed, [2]int32{5, 5}, size))}
	for place := range 2 * size {
		seat, _ := sim.AtPlace(place)
		skill, _ := Named(levels[seat])
		deck := p.Decks[(int(seed)+place)%len(p.Decks)].Cards
		m.players = append(m.players, New(skill, rules, sim.NewDice(seed, uint32(16+place))))
		m.decks = append(m.decks, deck)
		m.teams[seat].Decks = append(m.teams[seat].Decks, deck)
	}
	return m
}

func (m *match) view(place int) View {
	seat, member := sim.AtPlace(place)
	return View{State: m.st, Seat: seat, Member: member, Deck: &m.decks[place], Delay: delay, Team: &m.teams[seat]}
}

// step asks each place for a play, and takes a tick.
func (m *match) step(ask func(place int) (sim.Input, bool)) {
	for place := range m.players {
		if in, ok := ask(place); ok {
			m.teams[in.Seat].Plays = append(m.teams[in.Seat].Plays, in)
		}
	}
	var turn sim.Turn
	turn.Assemble(m.st, slices.Concat(m.teams[0].Plays, m.teams[1].Plays), m.decks)
	for seat := range m.teams {
		m.teams[seat].Plays = slices.DeleteFunc(m.teams[seat].Plays, func(in sim.Input) bool { return in.Tick == m.st.Tick })
	}
	m.sim.Step(m.st, turn)
}

func (m *match) ask(place int) (sim.Input, bool) { return m.players[place].Play(m.view(place)) }

// A twin of each bot is shown the same field with other secrets, and must make the same plays.
func TestBotsSeeNoMoreThanAPlayer(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		level string
		size  int
	}{{"easy", 1}, {"normal", 1}, {"hard", 1}, {"master", 1}, {"master", 2}} {
		m, twin := newMatch("standard", c.size, 3, c.level, "normal"), newMatch("standard", c.size, 3, c.level, "normal").players[0]
		plays, dice, shown := 0, sim.NewDice(1, 0), new(sim.State)
		for !m.st.Over() {
			m.step(func(place int) (sim.Input, bool) {
				in, ok := m.ask(place)
				if place != 0 {
					return in, ok
				}
				*shown = *m.st
				scrambleSecrets(shown, &dice)
				v := m.view(0)
				v.State = shown
				if other, _ := twin.Play(v); other != in {
					t.Fatalf("%s, %d a side, plays %+v on tick %d, but %+v with other secrets", c.level, c.size, in, m.st.Tick, other)
				}
				if ok {
					plays++
				}
				return in, ok
			})
		}
		if plays < 5 {
			t.Errorf("%s made only %d plays", c.level, plays)
		}
	}
}

// scrambleSecrets changes all that seat 0 cannot see: the enemy's energy and hands, and everyone's dice.
func scrambleSecrets(st *sim.State, dice *sim.Dice) {
	for member := range sim.Member(st.TeamSize()) {
		foe := st.Sides[1].Member(member)
		foe.Energy, foe.Wasted, foe.Shares = dice.Intn(560), dice.Intn(560), dice.Intn(1200)
		for i := range foe.Order {
			j := dice.Intn(int32(i) + 1)
			foe.Order[i], foe.Order[j] = foe.Order[j], foe.Order[i]
		}
		foe.Dice.Value, st.Sides[0].Member(member).Dice.Value = dice.Next(), dice.Next()
	}
	st.Sides[0].Dice.Value, st.Sides[1].Dice.Value = dice.Next(), dice.Next()
}

// The same bots, decks and dice in the other seats must play the same match, turned round.
func TestBotsPlayAlikeFromEitherSeat(t *testing.T) {
	t.Parallel()
	for seed, c := range []struct {
		levels []string
		size   int
	}{
		{[]string{"easy", "random"}, 1}, {[]string{"normal", "dumper"}, 1}, {[]string{"master", "hard"}, 1},
		{[]string{"normal", "normal"}, 2}, {[]string{"hard", "normal"}, 3}, {[]string{"normal", "master"}, 4},
	} {
		m, mirror := newMatch("rush", c.size, uint32(seed), c.levels...), newMatch("rush", c.size, uint32(seed), c.levels...)
		mirror.swapSeats()
		for !m.st.Over() {
			m.step(m.ask)
			mirror.step(mirror.ask)
			if m.st.Sides[0] != mirror.st.Sides[1] || m.st.Sides[1] != mirror.st.Sides[0] {
				t.Fatalf("%v, %d a side: the match differs from its mirror on tick %d", c.levels, c.size, m.st.Tick)
			}
		}
	}
}

func (m *match) swapSeats() {
	slices.Reverse(m.st.Sides[:])
	slices.Reverse(m.teams[:])
	for place := 0; place < len(m.players); place += 2 {
		slices.Reverse(m.players[place : place+2])
		slices.Reverse(m.decks[place : place+2])
	}
}

// BenchmarkSlowestCall reports a bot's slowest call in a match, and the slowest
// tick of all the bots on its side together. A tick is 50 ms.
func BenchmarkSlowestCall(b *testing.B) {
	for _, level := range []string{"hard", "master"} {
		for _, c := range []struct {
			name, mode string
			size       int
		}{{"duel", "standard", 1}, {"horde", "horde", 1}, {"4v4", "standard", 4}, {"horde-4v4", "horde", 4}} {
			b.Run(level+"/"+c.name, func(b *testing.B) {
				var calls []time.Duration
				for b.Loop() {
					const swarm = 4 // the seed that gives the first place that ready deck
					calls = keepFastest(calls, timeCalls(newMatch(c.mode, c.size, swarm, level, "normal")))
				}
				var slowestTick time.Duration
				for tick := range slices.Chunk(calls, c.size) {
					var sum time.Duration
					for _, call := range tick {
						sum += call
					}
					slowestTick = max(slowestTick, sum)
				}
				b.ReportMetric(slices.Max(calls).Seconds()*1000, "call-ms")
				b.ReportMetric(slowestTick.Seconds()*1000, "side-ms")
			})
		}
	}
}

// timeCalls plays a match out, and returns how long each call of seat 0's players took.
func timeCalls(m *match) (calls []time.Duration) {
	for !m.st.Over() {
		m.step(func(place int) (sim.Input, bool) {
			start := time.Now()
			in, ok := m.ask(place)
			if seat, _ := sim.AtPlace(place); seat == 0 {
				calls = append(calls, time.Since(start))
			}
			return in, ok
		})
	}
	return calls
}

// keepFastest merges two timings of one match. It repeats exactly, so each
// call's fastest time is its own cost, without the machine's hiccups.
func keepFastest(before, now []time.Duration) []time.Duration {
	for i := range before {
		now[i] = min(now[i], before[i])
	}
	return now
}
