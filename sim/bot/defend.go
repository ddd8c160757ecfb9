package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// threat is an enemy push that nothing is yet dealing with.
type threat struct {
	front sighting // the foe furthest in
	foes  []sighting
	worth int64
}

// spread is how far apart bodies can be and still be in one fight.
const spread = 7 * tile

// maxGroup bounds how many bodies of one fight are weighed one by one.
const maxGroup = 48

func near(a, b fixed.Vec, reach fixed.Num) bool { return a.Sub(b).LenSquared() < reach.Squared() }

// besieges reports whether an enemy building can reach one of the towers.
func (m *planner) besieges(f sighting) bool {
	for i := range sim.Towers {
		if t := &m.me().Buildings[i]; t.ID != 0 && f.kind.Class == sim.Building &&
			near(f.pos, t.Pos, f.body.Range+f.kind.Radius+m.rules.Content.Kinds[t.Kind].Radius) {
			return true
		}
	}
	return false
}

// dangerous reports whether a foe is left of a line or can shoot from beyond it.
func (m *planner) dangerous(f sighting, line fixed.Num) bool {
	return f.kind.Class == sim.Troop && f.pos.X < line || m.besieges(f)
}

// threat finds the push left of a line that most outweighs its opposition.
func (m *planner) threat(line fixed.Num) (worst *threat, ok bool) {
	const negligible = 1200
	excess := int64(negligible)
	for _, upper := range [...]bool{true, false} {
		t := new(threat)
		for _, f := range m.foes {
			if m.dangerous(f, line) && (f.pos.Y < middle) == upper && (t.front.body == nil || f.pos.X < t.front.pos.X) {
				t.front = f
			}
		}
		if t.front.body == nil {
			continue
		}
		for _, f := range m.foes {
			if near(f.pos, t.front.pos, spread) && m.dangerous(f, line+spread) {
				t.worth += f.worth
				if len(t.foes) < maxGroup {
					t.foes = append(t.foes, f)
				}
			}
		}
		if e := t.worth - m.opposition(t); e > excess {
			worst, excess = t, e
		}
	}
	return worst, worst != nil
}

// opposition is the worth of the friends who are placed to fight a threat.
func (m *planner) opposition(t *threat) (worth int64) {
	for _, friend := range m.friends {
		if friend.pos.X > t.front.pos.X+4*tile || !near(friend.pos, t.front.pos, spread+2*tile) {
			continue
		}
		var fought int64
		s := squadOf(friend.body, friend.kind)
		for _, f := range t.foes {
			if s.rate(squadOf(f.body, f.kind), 1) > 0 || friend.kind.Spawner.Count > 0 {
				fought += f.worth
			}
		}
		worth += friend.worth * fought * 3 / (2*t.worth + 1)
	}
	return worth
}

// defend plays the best answer in hand. If that is not yet affordable and the
// next best is poor, it waits.
func (m *planner) defend(t *threat) (option, bool) {
	var best pick
	for _, slot := range m.hand() {
		k := m.kind(slot)
		if k.Class == sim.Spell || k.Income.Energy > 0 {
			continue
		}
		gain, left := m.duel(m.squad(slot), t)
		if gain < t.worth/6 {
			continue
		}
		score := 2*gain - m.cost(slot)*(200-left)/200 - 2*max(0, m.cost(slot)-m.energy(m.me()))
		best.offer(m.nearestLegal(option{slot, m.defencePosition(slot, t), score}, true))
	}
	if spell, ok := m.cast(70); ok && !best.ok {
		return spell, true
	}
	return best.option, best.ok && m.affords(best.slot)
}

// defencePosition returns where a card best meets a threat.
func (m *planner) defencePosition(slot int32, t *threat) fixed.Vec {
	k, front := m.kind(slot), t.front.pos
	inward := tile
	if front.Y > middle {
		inward = -tile
	}
	cover := m.rules.Arena.Towers[1].X + 4*tile // as far out as the towers help
	switch {
	case k.Class == sim.Building:
		// Near the middle, where both towers reach whatever it draws.
		return fixed.Vec{X: max(cover-3*tile, min(cover, front.X-2*tile)), Y: middle - inward}
	case t.front.kind.Class == sim.Building:
		return fixed.Vec{X: river - 2*tile, Y: front.Y}
	case k.Attack.Ranged():
		reach := m.stats(slot).Reach
		return fixed.Vec{X: min(cover-tile, front.X-reach*3/4), Y: front.Y + inward*5/2}
	case t.front.kind.Attack.Ranged():
		return fixed.Vec{X: min(river-2*tile, front.X-tile/2), Y: front.Y}
	}
	return fixed.Vec{X: min(cover, front.X-tile), Y: front.Y + inward}
}

const defenceVariants = 8

// defenceVariant returns the usual place for a defender, and then the unusual
// ones: on top of the threat, behind it, drawing it inward, by the tower.
func (m *planner) defenceVariant(slot int32, t *threat, variant int) fixed.Vec {
	defencePosition, front, inward := m.defencePosition(slot, t), t.front.pos, tile
	if front.Y > middle {
		inward = -tile
	}
	front.X = min(front.X, river-2*tile)
	return [defenceVariants]fixed.Vec{
		defencePosition,
		front,
		{X: front.X - 2*tile, Y: front.Y + 3*inward},
		{X: defencePosition.X - 3*tile, Y: defencePosition.Y},
		{X: min(front.X+2*tile, river-2*tile), Y: front.Y},
		{X: front.X - 3*tile, Y: front.Y},
		{X: front.X - tile, Y: front.Y + 9*inward/2},
		{X: front.X - 5*tile, Y: front.Y + 3*inward},
	}[variant]
}
