package sim

import "bridgehead/sim/fixed"

// fullPace is the progress of an unhindered body in one tick.
const fullPace = 100

// leash is how far beyond its range a body keeps hold of a locked target.
const leash = fixed.One * 3 / 8

func (a *Attack) windUp() int32 { return int32(a.WindUp) * fullPace }

// act lets every body think. A body changes only itself here, and never where
// it stands or how hurt it is, so the order of bodies and seats cannot matter.
func (s *Sim) act() {
	for seat := range Seat(2) {
		side := &s.st.Sides[seat]
		for i := range side.UsedBuildings() {
			if b := &side.Buildings[i]; !b.free() && b.Flags&Asleep == 0 {
				s.think(seat, b)
			}
		}
		for i := range side.UsedUnits() {
			if b := &side.Units[i]; !b.free() {
				m := &s.motions[seat][i]
				m.walk, m.push = s.think(seat, b), fixed.Vec{}
			}
		}
	}
}

// think runs one body's tick and returns the step that it wants to take.
func (s *Sim) think(seat Seat, b *Body) (step fixed.Vec) {
	pace := int32(fullPace)
	if b.Wait|b.Stun|b.Slow|b.Haste|b.GlideTicks != 0 {
		if pace = s.countDown(b); pace == 0 {
			return step
		}
	}
	k := s.kind(b.Kind)
	b.Age++
	if k.Lifetime|k.Aura.Period|k.Spawner.Period|k.Income.Period != 0 {
		s.upkeep(seat, b, k)
	}
	if k.Attack.Damage == 0 {
		return step
	}

	target := s.aim(seat, b, k)
	if b.Flags&Engaged != 0 {
		s.attack(seat, b, k, target, pace)
		return step
	}
	// Reloading goes on while walking, but the wind-up needs a target in range.
	b.Reload = max(b.Reload-pace, k.Attack.windUp())
	if target == nil || b.Speed == 0 {
		return step
	}
	goal := Flip(target.Pos)
	if k.Attack.MinRange > 0 && goal.Sub(b.Pos).Len() < k.Attack.MinRange+k.Radius+s.kind(target.Kind).Radius {
		goal = inside(b.Pos.Add(b.Pos.Sub(goal))) // too close to shoot: back away
	}
	return s.walk(seat, b, k, goal, pace)
}

// countDown runs a body's timers and returns its pace, zero if it cannot act.
func (s *Sim) countDown(b *Body) int32 {
	pace := int32(fullPace)
	if b.Slow > 0 {
		b.Slow--
		pace = pace * s.content.Tuning.SlowPercent / 100
	}
	if b.Haste > 0 {
		b.Haste--
		pace = pace * s.content.Tuning.HastePercent / 100
	}
	if b.Wait|b.Stun|b.GlideTicks != 0 {
		b.Wait, b.Stun = max(b.Wait-1, 0), max(b.Stun-1, 0)
		return 0
	}
	return pace
}

// upkeep does what a body does by merely existing.
func (s *Sim) upkeep(seat Seat, b *Body, k *Kind) {
	from := origin{seat, b.Kind, b.Slot}
	if k.Lifetime > 0 {
		s.wounds[seat].of(b.ID).decay = (b.MaxHealth-1)/fixed.Num(k.Lifetime) + 1
	}
	if k.Aura.Period > 0 && b.Age%k.Aura.Period == 0 {
		blow := k.Aura.Blow
		blow.Damage, blow.Heal = s.atLevel(seat, blow.Damage), s.atLevel(seat, blow.Heal)
		s.blast(from, &blow, b.Pos, b.ID)
	}
	if k.Spawner.Period > 0 && (b.Age-1)%k.Spawner.Period == 0 {
		s.summon(from, k.Spawner.Brood, b.Pos.Add(fixed.Vec{X: k.Radius + halfTile}))
	}
	if k.Income.Period > 0 && b.Age%k.Income.Period == 0 {
		s.gain(seat, s.content.Units(k.Income.Energy))
		s.emitBody(Earned, seat, b)
	}
}
