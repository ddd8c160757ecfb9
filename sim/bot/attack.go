package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// chooseLane goes for the weaker enemy tower, and for the keep when both are gone.
func (m *planner) chooseLane() {
	if m.lane == 0 {
		m.lane = 1 + int(m.dice.Intn(2))
	}
	this, other := &m.foe().Buildings[m.lane], &m.foe().Buildings[3-m.lane]
	if other.ID != 0 && (this.ID == 0 || other.Health < this.Health) {
		m.lane = 3 - m.lane
	}
}

// objective returns where the tower under attack stands.
func (m *planner) objective() fixed.Vec {
	m.chooseLane()
	if m.foe().Buildings[m.lane].ID == 0 {
		return sim.Flip(m.rules.Arena.Towers[sim.KeepIndex])
	}
	return sim.Flip(m.rules.Arena.Towers[m.lane])
}

// bridgehead returns the home end of the way over the river to the objective.
func (m *planner) bridgehead() fixed.Vec {
	goal := m.objective()
	pos := fixed.Vec{X: river - 2*tile, Y: goal.Y}
	if bend := m.rules.Arena.Waypoint(pos, goal); bend != goal {
		pos.Y = bend.Y
	}
	return pos
}

// push returns the friend at the head of the strongest group on the move, and that group's worth.
func (m *planner) push() (head sighting, worth int64) {
	for i := 0; i < len(m.friends); i += 1 + len(m.friends)/12 {
		leader, sum := m.friends[i], int64(0)
		if leader.kind.Class != sim.Troop {
			continue
		}
		for _, f := range m.friends {
			if f.kind.Class == sim.Troop && near(f.pos, m.friends[i].pos, spread) {
				sum += f.worth
				if f.body.Health > leader.body.Health {
					leader = f
				}
			}
		}
		if sum > worth {
			head, worth = leader, sum
		}
	}
	return head, worth
}

// attack backs a push that is under way, such as the survivors of a defence,
// and otherwise saves up and starts one.
func (m *planner) attack() (option, bool) {
	var best pick
	if head, worth := m.push(); worth >= 3000 && head.pos.X > river-5*tile && head.pos.X < river+5*tile {
		for _, slot := range m.hand() {
			o, ok := m.escort(slot, head)
			best.offer(m.nearestLegal(o, ok && m.energy(m.me()) >= m.cost(slot)+reserve))
		}
	}
	if !best.ok && m.nearlyFull(500+int64(m.rules.Mode.RateAt(m.State.Tick))*300) {
		for _, slot := range m.hand() {
			best.offer(m.nearestLegal(m.opening(slot), m.affords(slot)))
		}
	}
	return best.option, best.ok
}

// reserve is the energy that an escort leaves for defence, in thousandths.
const reserve = 2000

// escort places a card to go in with a push: the tough in front, the rest behind.
func (m *planner) escort(slot int32, head sighting) (option, bool) {
	k := m.kind(slot)
	o := option{slot: slot, pos: fixed.Vec{X: min(head.pos.X-2*tile, river-2*tile), Y: head.pos.Y}, score: m.cost(slot)}
	switch {
	case k.Class == sim.Spell:
		return m.opening(slot), k.Burst.Brood.Count > 0 && head.pos.X > river+tile
	case k.Class == sim.Building:
		return o, false
	case k.HuntsBuildings:
		o.pos.X, o.score = river-2*tile, o.score+5000
	case k.Attack.Ranged() || k.Aura.Period > 0:
		o.score += 2000
	}
	return o, true
}

// opening places a card on a quiet field, and scores it as a way to begin.
func (m *planner) opening(slot int32) option {
	k, stats, goal := m.kind(slot), m.stats(slot), m.objective()
	front := m.bridgehead()
	rear := fixed.Vec{X: 3 * tile, Y: goal.Y}
	o := option{slot: slot, pos: rear, score: int64(m.dice.Intn(1000))}
	switch {
	case k.Class == sim.Spell && k.Burst.Brood.Count > 0:
		o.pos, o.score = goal, o.score+3000
	case k.Class == sim.Spell:
		aimed := m.aimSpell(slot)
		o.pos, o.score = aimed.pos, aimed.score-m.cost(slot)/2
	case k.Income.Energy > 0:
		o.pos = fixed.Vec{X: m.rules.Arena.Towers[1].X + tile/2, Y: middle}
		if m.State.Tick+k.Lifetime/2 < m.rules.Mode.Ticks {
			o.score += 7000
		}
	case k.Class == sim.Building && stats.Reach > goal.X-river-tile:
		o.pos, o.score = fixed.Vec{X: river - 3*tile, Y: goal.Y}, o.score+7000
	case k.Class == sim.Building:
		o.pos = fixed.Vec{X: m.rules.Arena.Towers[1].X + 3*tile, Y: middle}
		o.score += 3000 * int64(min(k.Spawner.Count, 1))
	case k.HuntsBuildings && (stats.Speed > tile/16 || k.Layer == sim.Air):
		o.pos, o.score = fixed.Vec{X: front.X, Y: goal.Y}, o.score+6000
	case k.HuntsBuildings:
		o.score += 6000
	default:
		// A troop played at the back gives energy time to refill behind it.
		o.score += 1000 + m.cost(slot)/2
		if head, worth := m.push(); worth >= 3000 && head.pos.X < river {
			o.pos = head.pos.Sub(fixed.Vec{X: 2 * tile})
		}
	}
	return o
}
