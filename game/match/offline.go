package match

import (
	"slices"
	"strings"

	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
)

// offlineDelay is the input delay with no network, so that a match against a
// bot feels like one against a person.
const offlineDelay = 4

// Offline describes a match played on this machine alone.
type Offline struct {
	Setup replay.Setup
	Decks [2]sim.Deck
	Bots  [2]bot.Bot // nil for a seat that a person plays
	// from, if set, is a replay whose plays are made again up to its last tick
	// before anyone here takes over.
	from *replay.Replay
	// Skip is how many ticks the bots play at once, before the clock starts.
	Skip sim.Tick
}

// NewBot returns a built-in bot for a seat of a match.
func NewBot(level bot.Level, setup *replay.Setup, seat sim.Seat) bot.Bot {
	return bot.New(level, setup.Rules(), bot.Dice(setup.Seed, seat))
}

// queue is the source of an offline match: plays wait in it for their tick.
type queue struct {
	t     *table
	until sim.Tick
	plays []sim.Input
	turn  sim.Turn
}

// open starts the match on a table.
func (o *Offline) open(t *table) *queue {
	q := &queue{t: t}
	t.decks, t.delay, t.play = o.Decks, offlineDelay, q.add
	t.reached(q)
	if o.from != nil {
		q.plays, q.until = slices.Clone(o.from.Inputs), o.from.Result.Ticks
		t.run(q)
	}
	t.bots, q.until = o.Bots, t.st.Tick+o.Skip
	t.run(q)
	return q
}

// add holds a play to the limits that a peer's is held to.
func (q *queue) add(in sim.Input) bool {
	rivals := 0
	for _, p := range q.plays {
		if p.Seat == in.Seat && p.Tick == in.Tick {
			rivals++
		}
	}
	if !in.WellFormed() {
		return false
	}
	if rivals == sim.MaxPlaysPerTick {
		in.Tick++
		return q.add(in)
	}
	i, _ := slices.BinarySearchFunc(q.plays, in, sim.CompareInputs)
	q.plays = slices.Insert(q.plays, i, in)
	return true
}

func (q *queue) Next() (sim.Turn, bool) {
	st := q.t.st
	if st.Over() || st.Tick >= q.until {
		return sim.Turn{}, false
	}
	for q.turn.Reset(); len(q.plays) > 0 && q.plays[0].Tick == st.Tick; q.plays = q.plays[1:] {
		q.turn.Add(st, q.plays[0], &q.t.decks[q.plays[0].Seat])
	}
	return q.turn, true
}

func (*queue) Reached(*sim.State) {}

// TakeOver returns a match that repeats a replay up to a tick and then goes on,
// with a person in one seat and a bot in the other. Slots that the replay never
// opened are filled from its seed.
func TakeOver(r *replay.Replay, tick sim.Tick, seat sim.Seat, name string, level bot.Level) Offline {
	const fillStream = 32
	o := Offline{Setup: r.Setup, from: r.Until(tick, replay.InProgress)}
	dice := sim.NewDice(r.Seed, fillStream)
	for i, deck := range r.Decks {
		o.Decks[i] = r.Pack.FillDeck(deck, &dice)
	}
	o.Setup.Names[seat], o.Setup.Names[seat.Other()] = name, BotName(level)
	o.Bots[seat.Other()] = NewBot(level, &o.Setup, seat.Other())
	return o
}

// BotName returns what a built-in bot is called in a match.
func BotName(level bot.Level) string {
	return strings.ToUpper(string(level[:1])) + string(level[1:]) + " bot"
}
