package sim

import "bridgehead/sim/fixed"

// walk heads a troop toward its target, or starts a leap.
func (s *Sim) walk(seat Seat, b *Body, k *Kind, target *Body, pace int32) {
	goal := Flip(target.Pos)
	if k.Attack.MinRange > 0 && b.squareTo(target) < (k.Attack.MinRange+k.Radius+s.shape(target).radius()).Squared() {
		goal = inside(b.Pos.Add(b.Pos.Sub(goal))) // too close to shoot: back away
	}
	speed := b.Speed
	if b.Charging(k) {
		speed = speed.Percent(k.Charge.SpeedPercent)
	}
	if pace != fullPace {
		speed = speed.Percent(pace)
	}
	speed = max(minStride, min(speed, maxStride))
	if k.Charge.Distance > 0 {
		b.Run = min(b.Run+int32(speed), int32(k.Charge.Distance))
	}
	if k.Layer == Ground {
		way := &s.firstLegs[cellAt(goal)][cellAt(b.Pos)]
		if *way == notCached {
			*way = s.arena.firstLeg(cellAt(b.Pos), cellAt(goal))
		}
		if *way != straightOn {
			if k.Leap.Distance > 0 && s.leap(seat, b, k, goal) {
				return
			}
			goal = s.arena.corners[*way-firstCorner].at.centre()
		}
	}
	s.motion(refOf(seat, b.ID)).walk = s.sqrt.limit(goal.Sub(b.Pos).Times(seat.facing()), speed)
}

// A step is long enough to survive rounding and too short to skip a tile.
const (
	minStride = 4
	maxStride = fixed.One * 3 / 8
)

// leap jumps straight toward the goal if there is water on that line, ground
// beyond it within reach, and the landing is nearer the goal on foot.
func (s *Sim) leap(seat Seat, b *Body, k *Kind, goal fixed.Vec) bool {
	line := goal.Sub(b.Pos)
	hop := line.WithLen(k.Leap.Speed)
	pos, wet := b.Pos, false
	for ticks := range Tick(min(k.Leap.Distance, line.Len()) / k.Leap.Speed) {
		pos = pos.Add(hop)
		switch tile := s.arena.TileAt(pos); {
		case tile == Rock:
			return false
		case tile == Water:
			wet = true
		case wet:
			here, _ := s.arena.Walk(b.Pos, goal)
			if there, _ := s.arena.Walk(pos, goal); there+fixed.One >= here || pos != inside(pos) {
				return false
			}
			b.Flags |= Leaping
			b.Glide, b.GlideTicks = hop, ticks+1
			s.emitBody(Leapt, seat, b)
			return true
		}
	}
	return false
}
