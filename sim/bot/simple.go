package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

func (m *planner) anySlot() int32 { return m.hand()[m.dice.Intn(sim.HandSize)] }

// playRandom is a card that it can afford, anywhere that is legal.
func (m *planner) playRandom() (option, bool) {
	slot := m.anySlot()
	for tries := 0; tries < 20 && m.affords(slot); tries++ {
		o := option{slot: slot, pos: fixed.Vec{X: river + m.roll(river), Y: middle + m.roll(middle)}}
		if m.rules.Legal(m.State, m.input(o), m.Deck[slot]) == sim.Allowed {
			return o, true
		}
	}
	return option{}, false
}

// playDumper sends troops over a bridge as soon as it can. Other cards it gets rid
// of only when it holds no troop.
func (m *planner) playDumper() (option, bool) {
	m.chooseLane()
	slot := m.anySlot()
	for _, other := range m.hand() {
		if m.kind(slot).Class != sim.Troop && m.kind(other).Class == sim.Troop {
			slot = other
		}
	}
	pos := m.bridgehead()
	if m.kind(slot).Class == sim.Spell {
		pos = m.objective()
	}
	return m.nearestLegal(option{slot: slot, pos: pos}, m.affords(slot))
}

// playEasy answers what is already at the door, and otherwise plays any troop.
func (m *planner) playEasy() (option, bool) {
	if t, ok := m.threat(river); ok {
		return m.defend(t)
	}
	if o, ok := m.finish(); ok {
		return o, true
	}
	m.chooseLane()
	slot := m.anySlot()
	if m.kind(slot).Class == sim.Troop {
		return option{slot: slot, pos: m.bridgehead().Sub(fixed.Vec{X: 4 * tile})}, m.nearlyFull(2000)
	}
	if o, ok := m.cast(100); ok {
		return o, true
	}
	return m.opening(slot), m.nearlyFull(0)
}

// playNormal is the order of a sound player's concerns.
func (m *planner) playNormal() (option, bool) {
	if o, ok := m.finish(); ok {
		return o, true
	}
	if o, ok := m.cast(115); ok {
		return o, true
	}
	if t, ok := m.threat(river + 2*tile); ok {
		if o, ok := m.defend(t); ok || !m.nearlyFull(300) {
			return o, ok
		}
	}
	return m.attack()
}
