package match

import (
	"strings"

	"bridgehead/game/internal/runner"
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

// open seats the players at a runner, and returns its source. That is set to
// run the ticks that come before the clock starts: a replay's, and then Skip.
func (o *Offline) open(r *runner.Runner) *runner.Queue {
	r.Players = runner.Players{Decks: o.Decks, Bots: o.Bots, Delay: offlineDelay}
	var replayed []sim.Input
	if o.from != nil {
		replayed = o.from.Inputs
		r.Players.BotsFrom = o.from.Result.Ticks
	}
	q := runner.NewQueue(r, replayed)
	q.Until = r.Players.BotsFrom + o.Skip
	return q
}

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
