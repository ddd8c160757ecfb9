package sim_test

import (
	"fmt"

	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// A match is a State and the turns fed to it. Here one seat sends a hare over
// the river, and nobody else plays anything.
func Example() {
	cards := pack.Builtin("woodland", 1)
	mode, _ := cards.Mode("rush")
	arena, _ := pack.BuiltinMap("crossing")
	rules := cards.Rules(mode, arena)
	s, st := sim.New(rules), sim.NewState(rules, sim.NewSetup(7, [2]int32{5, 5}))

	// A deck slot's card is disclosed with its first play.
	hare, _ := cards.Card("hare")
	slot := st.Sides[0].Player.Order[0]
	s.Step(st, sim.Turn{
		Inputs:   []sim.Input{{Tick: 0, Seat: 0, Slot: slot, X: 28, Y: 7}},
		Openings: []sim.Opening{{Seat: 0, Slot: slot, Card: hare}},
	})

	snapshot := *st // assignment is all that it takes
	for !st.Over() {
		s.Step(st, sim.Turn{})
	}
	winner, _ := st.Winner()
	fmt.Println("seat", winner, "wins at tick", st.Tick)

	for !snapshot.Over() {
		s.Step(&snapshot, sim.Turn{})
	}
	fmt.Println("the snapshot ends alike:", snapshot.Hash() == st.Hash())
	// Output:
	// seat 0 wins at tick 1200
	// the snapshot ends alike: true
}
