package bot_test

import (
	"fmt"

	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// marcher sends each troop that it can afford up the same lane.
type marcher struct {
	rules *sim.Rules
	ready sim.Tick
}

func (m *marcher) Play(v bot.View) (sim.Input, bool) {
	for _, slot := range v.State.Sides[v.Seat].Player.Order[:sim.HandSize] {
		play := sim.Input{Seat: v.Seat, Slot: slot, X: 26, Y: 7}
		if m.rules.Content.Kinds[v.Deck[slot].Kind].Class == sim.Spell {
			play.X = 51 // at the tower
		}
		if v.State.Tick >= m.ready && m.rules.Legal(v.State, play, v.Deck[slot]) == sim.Allowed {
			m.ready = v.State.Tick + v.Delay + 1 // the hand changes only once the play lands
			return play, true
		}
	}
	return sim.Input{}, false
}

// A custom bot is anything with a Play method. This one takes on the random bot.
func Example_customBot() {
	terms := match.Terms{Pack: pack.Builtin("woodland", 1), Levels: [2]int32{5, 5}}
	terms.Map, _ = pack.BuiltinMap("crossing")
	terms.Mode, _ = terms.Pack.Mode("standard")
	deck, _ := terms.Pack.Deck("heavy")

	game := match.Offline{Setup: terms.Setup(1, [2]string{"Marcher", "Random"}), Decks: [2]sim.Deck{deck.Cards, deck.Cards}}
	game.Bots = [2]bot.Bot{&marcher{rules: game.Setup.Rules()}, match.NewBot(bot.Random, &game.Setup, 1)}
	replay, verdict := new(match.Simulator).Play(game)
	fmt.Println("decided:", verdict.Decided())
	fmt.Println("the replay verifies:", replay.Verify().Hash == verdict.Hash)
	// Output:
	// decided: true
	// the replay verifies: true
}
