package sim

// moveShots moves shots on. A shot's time of flight is fixed at launch; it follows
// its target, and if that dies, falls where the target last stood.
func (s *Sim) moveShots() {
	for seat := range Seat(2) {
		side, foe := &s.st.Sides[seat], &s.st.Sides[seat.Other()]
		for i := range side.UsedShots() {
			shot := &side.Shots[i]
			if shot.free() {
				continue
			}
			if target := foe.Body(shot.Target); target != nil {
				shot.To = Flip(target.Pos)
			}
			shot.Age++
			if shot.Age >= shot.Flight {
				s.land(seat, shot)
				*shot = Shot{}
				shrink(side.Shots[:], &side.Player.Top.Shots, 0)
			}
		}
	}
}
