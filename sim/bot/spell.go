package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// towerDamage returns all that a spell would take from a tower.
func (m *planner) towerDamage(slot int32) int64 {
	burst := &m.kind(slot).Burst
	return int64(m.stats(slot).Damage.Percent(burst.TowerPercent)) * int64(burst.Pulses)
}

// finish casts a spell at a tower that the spells in hand can bring down.
func (m *planner) finish() (option, bool) {
	var best pick
	total, energy := int64(0), m.energy(m.me())
	for _, slot := range m.hand() {
		if m.kind(slot).Class == sim.Spell && m.towerDamage(slot) > 0 && m.cost(slot) <= energy {
			total, energy = total+m.towerDamage(slot), energy-m.cost(slot)
			best.offer(option{slot: slot, score: m.towerDamage(slot)}, true)
		}
	}
	for i := range sim.Towers {
		if t := &m.foe().Buildings[i]; t.ID != 0 && int64(t.Health) <= total && !m.doomed(t) {
			best.pos = sim.Flip(t.Pos)
			return best.option, best.ok
		}
	}
	return option{}, false
}

// doomed reports whether spells already cast will bring a tower down.
func (m *planner) doomed(tower *sim.Body) bool {
	health := int64(tower.Health)
	for _, e := range m.me().UsedEffects() {
		if near(e.Pos, sim.Flip(tower.Pos), e.Radius) {
			health -= int64(e.Damage.Percent(m.rules.Content.Kinds[e.Kind].Burst.TowerPercent)) * int64(e.Pulses)
		}
	}
	return health <= 0
}

// cast returns the most valuable spell, if it is worth a percent of its cost.
func (m *planner) cast(percent int64) (option, bool) {
	var best pick
	for _, slot := range m.hand() {
		if m.kind(slot).Class == sim.Spell && m.affords(slot) {
			o := m.aimSpell(slot)
			o.score -= m.cost(slot) * percent / 100
			best.offer(o, o.score >= 0)
		}
	}
	return best.option, best.ok
}

// aimSpell tries a spell on the heart of the crowd around each body, and
// returns the best place with the worth that it would destroy or restore.
func (m *planner) aimSpell(slot int32) option {
	stats, bodies := m.stats(slot), m.foes
	if stats.Damage == 0 {
		bodies = m.friends
	}
	best := option{slot: slot, pos: m.objective()}
	for i := 0; i < len(bodies) && stats.Reach > 0; i += 1 + len(bodies)/12 {
		var sum fixed.Vec
		var n fixed.Num
		for _, b := range bodies {
			if near(b.pos, bodies[i].pos, stats.Reach*3/2) {
				sum, n = sum.Add(b.pos), n+1
			}
		}
		centre := sum.Scale(1, n)
		if worth := m.spellWorth(slot, stats, bodies, centre); worth > best.score && !m.alreadyCast(centre) {
			best.pos, best.score = centre, worth
		}
	}
	return best
}

func (m *planner) alreadyCast(pos fixed.Vec) bool {
	for _, e := range m.me().UsedEffects() {
		if near(e.Pos, pos, e.Radius) {
			return true
		}
	}
	return false
}

func (m *planner) spellWorth(slot int32, stats sim.Stats, bodies []sighting, centre fixed.Vec) (worth int64) {
	burst := &m.kind(slot).Burst
	// Bodies walk out of a lingering spell before its last pulse.
	pulses := int64(min(burst.Pulses, int32(5*sim.TicksPerSecond/max(burst.Interval, 1))+1))
	for _, b := range bodies {
		if burst.Hits&b.kind.Layer == 0 || !near(b.pos, centre, stats.Reach) {
			continue
		}
		health := int64(b.body.Health) + int64(b.body.Shield)
		switch damage := int64(stats.Damage) * pulses; {
		case damage >= health:
			worth += b.worth
		case damage > 0:
			worth += b.worth * damage * 3 / (4 * health)
		case b.kind.Class == sim.Troop && b.pos.X > river:
			healed := min(int64(stats.Heal)*pulses, int64(b.body.MaxHealth-b.body.Health))
			worth += m.worths[b.body.Kind]*healed/int64(b.body.MaxHealth) + b.worth*int64(min(burst.Haste, 1))/4
		}
	}
	for i := range sim.Towers {
		t := &m.foe().Buildings[i]
		if t.ID == 0 || stats.Damage == 0 || !near(sim.Flip(t.Pos), centre, stats.Reach+m.rules.Content.Kinds[t.Kind].Radius) {
			continue
		}
		if t.Flags&sim.Asleep != 0 {
			worth -= 1500
		} else {
			worth += m.towerDamage(slot) * towerWorth / int64(t.MaxHealth)
		}
	}
	return worth
}

// towerWorth is the whole health of a tower, in thousandths of an energy.
const towerWorth = 14000
