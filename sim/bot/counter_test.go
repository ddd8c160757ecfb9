package bot

import (
	"slices"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// settle plays a card against another, and returns the tower damage that got
// through, or -1 if the attacker was still there after 25 s.
func settle(attacker, answer string, wait int, x int32) int {
	t := newTrial(Random, "standard")
	full := t.st.Sides[0].Buildings[2].Health
	card, _ := t.pack.Card(attacker)
	t.put(1, attacker, map[sim.Class]int32{sim.Troop: 28, sim.Building: 26, sim.Spell: 51}[t.pack.Content.Kinds[card.Kind].Class], 7)
	for tick := range 25 * sim.TicksPerSecond {
		if tick == wait && answer != "" {
			t.put(0, answer, x, 29)
		}
		t.sim.Step(t.st, sim.Turn{})
	}
	if foe := t.st.Sides[1].Player.Top; foe.Units > 0 || foe.Buildings > sim.Towers {
		return -1
	}
	return (full - t.st.Sides[0].Buildings[2].Health).Ceil()
}

// A counter costs no more, wipes the card out, and lets under a tenth of a tower through.
func TestEveryCardThatPutsBodiesOnTheFieldHasACounter(t *testing.T) {
	p := pack.Builtin("woodland", 1)
	for _, id := range p.Cards() {
		k, attacker := p.Content.Kinds[id], p.Kinds[id].ID
		if k.Class == sim.Spell && k.Burst.Brood.Count == 0 {
			continue
		}
		countered := slices.ContainsFunc(p.Cards(), func(answer sim.KindID) bool {
			for try := 0; try < 40 && p.Content.Kinds[answer].Cost <= k.Cost; try++ {
				if damage := settle(attacker, p.Kinds[answer].ID, 10+15*(try/5), []int32{13, 17, 22, 28, 38}[try%5]); damage >= 0 && damage < 130 {
					return true
				}
			}
			return false
		})
		if !countered {
			t.Errorf("nothing counters %s", attacker)
		}
	}
	if alone, answered := settle("tortoise", "", 0, 0), settle("tortoise", "mice", 70, 26); answered != 0 || alone == 0 {
		t.Errorf("a 5-cost push does %d to a tower alone, and %d against a 3-cost answer", alone, answered)
	}
}
