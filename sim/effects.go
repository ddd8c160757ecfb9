package sim

// runEffects runs the spells in progress and what the dead have left behind.
func (s *Sim) runEffects() {
	for seat := range Seat(2) {
		side := &s.st.Sides[seat]
		for i := range side.UsedEffects() {
			e := &side.Effects[i]
			if e.free() {
				continue
			}
			if e.Wait > 0 {
				e.Wait--
				continue
			}
			from, burst := origin{seat, e.Kind, e.Slot}, &s.kind(e.Kind).Burst
			blow := burst.Blow
			blow.Radius, blow.Damage, blow.Heal = e.Radius, e.Damage, e.Heal
			if blow.Radius > 0 {
				s.blast(from, &blow, e.Pos, 0)
			}
			e.Pulses--
			if e.Pulses > 0 {
				e.Wait = burst.Interval - 1
				continue
			}
			if burst.Brood.Count > 0 {
				s.summon(from, burst.Brood, e.Pos)
			}
			*e = Effect{}
			shrink(side.Effects[:], &side.Player.Top.Effects, 0)
		}
	}
}
