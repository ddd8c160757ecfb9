package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// evaluate scores a State for the bot's seat, in thousandths of an energy.
func (m *planner) evaluate(st *sim.State) int64 {
	const victory = 1 << 30
	if winner, ok := st.Winner(); ok && winner == m.Seat {
		return victory
	} else if ok {
		return -victory
	}
	me, foe := &st.Sides[m.Seat], &st.Sides[m.Seat.Other()]
	return m.energy(me) + m.towers(me) - m.towers(foe)/2 + m.army(me)*8/10 - m.army(foe)*12/10
}

func (m *planner) towers(side *sim.Side) (worth int64) {
	for i := range sim.Towers {
		if t := &side.Buildings[i]; t.ID != 0 {
			worth += towerWorth + towerWorth*int64(t.Health)/int64(t.MaxHealth)
		}
	}
	return worth
}

func (m *planner) army(side *sim.Side) (worth int64) {
	for _, pool := range [...][]sim.Body{side.UsedBuildings()[sim.Towers:], side.UsedUnits()} {
		for i := range pool {
			if b := &pool[i]; b.ID != 0 {
				// A hurt body still hits as hard as a whole one.
				worth += (3*m.worth(b) + m.worths[b.Kind]) / 4
			}
		}
	}
	return worth
}

// bodyWorths values one body of each kind in thousandths of an energy: a card's
// by its cost, and a summoned one's by its strength beside the cards'.
func bodyWorths(r *sim.Rules) []int64 {
	kinds := r.Content.Kinds
	strength := func(k *sim.Kind) int64 {
		perSecond := int64(k.Attack.Damage) * sim.TicksPerSecond / int64(max(k.Attack.Period, 1))
		return int64(fixed.Sqrt(int64(k.Health) * perSecond))
	}
	costs, strengths := int64(0), int64(1)
	for i := range kinds {
		if k := &kinds[i]; k.Cost > 0 && k.Class == sim.Troop {
			costs += 1000 * int64(k.Cost)
			strengths += strength(k) * int64(k.Count*r.Mode.Copies)
		}
	}
	worths := make([]int64, len(kinds))
	for i := range kinds {
		switch k := &kinds[i]; {
		case k.Cost == 0:
			worths[i] = strength(k) * costs / strengths
		case k.Class == sim.Troop:
			worths[i] = 1000 * int64(k.Cost) / int64(k.Count*r.Mode.Copies)
		default:
			worths[i] = 1000 * int64(k.Cost)
		}
	}
	return worths
}
