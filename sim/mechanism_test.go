package sim_test

import (
	"slices"
	"testing"

	"bridgehead/sim"
)

func TestBlows(t *testing.T) {
	story(t, "a blow needs its wind-up, and a stun resets it", func(s *scene) {
		s.disarm()
		post := s.put(s.them, "post", 20, 9)
		s.put(s.us, "knight", 18.5, 9)
		s.expect(s.within(20, "the first blow lands", post.hurt) == 10, "it took the half second of wind-up")
		s.run(22)
		s.put(s.them, "zap", 18.5, 9)
		took := s.within(40, "the second lands", func() bool { return post.lost() > 100 })
		s.expect(took == 1+10+10, "it took the stun and a whole new wind-up")
	})
	story(t, "a shot takes time to arrive", func(s *scene) {
		s.disarm()
		post := s.put(s.them, "post", 18, 9)
		s.put(s.us, "archer", 13, 9)
		s.within(10, "the arrow is loosed", func() bool { return len(s.st.Sides[s.us].UsedShots()) == 1 })
		s.expect(s.within(30, "it lands", post.hurt) >= 20, "five tiles took a second")
	})
	story(t, "a lobbed shot misses what has moved", func(s *scene) {
		s.disarm()
		s.put(s.us, "siege", 10, 9)
		s.put(s.them, "flier", 14, 9)
		leaper := s.put(s.them, "leaper", 19, 9)
		s.run(70)
		s.expect(!leaper.hurt() && slices.ContainsFunc(s.events, func(e sim.Event) bool { return e.Type == sim.Blasted }), "the log fell behind it")
	})
	story(t, "a charge is fast and doubles one blow", func(s *scene) {
		s.disarm()
		post := s.put(s.them, "post", 25.5, 9)
		s.put(s.us, "charger", 17.5, 9)
		s.expect(s.within(200, "it arrives", post.hurt) < 90, "it ran the last four tiles")
		s.run(30)
		s.expect(slices.Equal(s.blows("charger"), []float64{200, 100}), "only the first blow is doubled")
	})
	story(t, "a stun ends a charge", func(s *scene) {
		s.disarm()
		post, charger := s.put(s.them, "post", 25.5, 9), s.put(s.us, "charger", 17.5, 9)
		s.within(200, "it is nearly there", func() bool { return charger.x() > 23 })
		s.put(s.them, "zap", 23, 9)
		s.within(60, "it strikes", post.hurt)
		s.expect(post.lost() == 100, "the blow is an ordinary one")
	})
	story(t, "a beam ramps, and a stun resets it", func(s *scene) {
		s.disarm()
		s.put(s.us, "beam", 13, 9)
		s.put(s.them, "post", 18, 9)
		s.run(100)
		blows := s.blows("beam")
		s.expect(slices.IsSorted(blows) && blows[0] < 25 && blows[len(blows)-1] == 100, "it grows tenfold")
		s.put(s.them, "zap", 13, 9)
		s.run(25)
		s.expect(s.blows("beam")[len(blows)] == blows[0], "it starts again from the bottom")
	})
	story(t, "a shield takes one blow whole", func(s *scene) {
		s.disarm()
		guard := s.put(s.us, "guard", 10, 9)
		s.put(s.them, "rock", 10, 9)
		s.run(1)
		s.expect(guard.body().Shield == 0 && !guard.hurt(), "300 damage broke a shield of 50 and no more")
	})
	story(t, "spells do 30% to towers", func(s *scene) {
		post := s.put(s.them, "post", 23, upper)
		s.put(s.us, "rock", 24, upper)
		s.run(1)
		s.expect(post.lost() == 300 && s.tower(s.them, upper).lost() == 90, "the tower took 90 of 300")
	})
	story(t, "knockback throws the light further", func(s *scene) {
		s.disarm()
		knight, heavy := s.put(s.us, "knight", 12, 8), s.put(s.us, "heavy", 12, 10)
		s.put(s.them, "rock", 12, 9)
		s.run(7)
		s.expect(knight.y() < 6.1 && heavy.y() > 10.5 && heavy.y() < 11, "two tiles for the knight, under one for the heavy")
	})
	story(t, "slow halves the pace until it wears off", func(s *scene) {
		slowed, free := s.put(s.us, "knight", 10, upper), s.put(s.us, "knight", 10, lower)
		s.put(s.them, "frost", 11, upper)
		s.run(100)
		lag := free.x() - slowed.x()
		s.expect(lag > 1.9 && lag < 2.1 && slowed.body().Slow == 0, "four seconds at half speed cost two tiles")
	})
	story(t, "an aura heals and hastens friends only", func(s *scene) {
		s.disarm()
		healer, friend, foe := s.put(s.us, "healer", 10, 9), s.put(s.us, "runner", 9, 7), s.put(s.them, "runner", 11, 11)
		for _, a := range []actor{healer, friend, foe} {
			a.body().Health -= 40 * 1024
		}
		s.run(20)
		s.expect(friend.lost() == 10 && friend.body().Haste > 0, "the friend gained 30 and haste")
		s.run(20)
		s.expect(friend.lost() == 0 && foe.lost() == 40 && healer.lost() == 40, "healing stops at full health, and reaches no one else")
	})
	story(t, "a bomb and a brood are left on death", func(s *scene) {
		s.disarm()
		post, bomber := s.put(s.them, "post", 20, 9), s.put(s.us, "bomber", 18.5, 9)
		s.within(20, "the bomber is spent", bomber.dead)
		s.expect(s.within(30, "the bomb goes off", func() bool { return post.lost() == 210 }) == 21, "the fuse burnt for a second")
		s.expect(s.units(s.us) == 2, "two hatched")
	})
	story(t, "a building decays over its lifetime", func(s *scene) {
		turret := s.put(s.us, "turret", 10, 9)
		s.expect(s.within(700, "it is gone", turret.dead) == 600, "it stood for 30 s")
	})
	story(t, "a building spawns and earns", func(s *scene) {
		s.put(s.us, "hut", 10, 9)
		s.run(100)
		s.expect(s.units(s.us) == 4, "two broods of two came out")
		s.expect(s.st.Sides[s.us].Player.Energy-s.st.Sides[s.them].Player.Energy == 56, "it made one energy")
	})
}

func TestMovement(t *testing.T) {
	story(t, "a walker takes the bridge, a leaper and a flier do not", func(s *scene) {
		s.disarm()
		for id, bridge := range map[string]bool{"knight": true, "leaper": false, "flier": false} {
			a := s.put(s.us, id, 14, 7.5)
			s.within(200, id+" is over the river", func() bool { return a.x() > 16 })
			s.expect(a.y() < 5 == bridge, id+" crossed where it should")
		}
	})
	story(t, "two heavies meeting on a bridge both cross, each to its right", func(s *scene) {
		s.disarm()
		a, b := s.put(s.us, "hunter", 14, upper), s.put(s.them, "hunter", 18, upper)
		s.within(100, "they are abreast", func() bool { return a.x() >= b.x() })
		s.expect(a.y() > b.y()+1, "each gave way to its own right")
		s.within(100, "both are across", func() bool { return a.x() > 17.5 && b.x() < 14.5 })
	})
	story(t, "the heavy push the light, and are slowed by their equals", func(s *scene) {
		s.disarm()
		light := s.put(s.us, "healer", 11.2, upper)
		s.put(s.us, "hunter", 10, upper)
		s.run(20)
		s.expect(light.x() > 11.5, "the healer was shoved along faster than it walks")
		free, blocked := s.put(s.us, "runner", 10, lower), s.put(s.us, "runner", 10, lower-2)
		s.put(s.them, "hunter", 11.5, lower-2)
		s.run(40)
		s.expect(blocked.x() < free.x()-0.5, "a body in the way cost time")
	})
	story(t, "a unit knocked to a bridge's edge moves on", func(s *scene) {
		s.disarm()
		knight := s.put(s.us, "knight", 16, 4.5)
		s.put(s.them, "rock", 16, upper)
		s.run(7)
		s.expect(knight.y() > 4.7 && knight.y() < 5, "it is at the very edge, and dry")
		s.within(60, "it is across", func() bool { return knight.x() > 18 })
	})
	story(t, "a unit wedged between buildings moves on", func(s *scene) {
		s.disarm()
		s.put(s.us, "post", 12, 2.5)
		s.put(s.us, "post", 12, 4.525)
		heavy := s.put(s.us, "heavy", 11, upper)
		s.within(160, "it is past them", func() bool { return heavy.x() > 14 })
	})
	story(t, "a unit with a building dropped on it moves on", func(s *scene) {
		s.disarm()
		knight := s.put(s.us, "knight", 12, upper)
		s.expect(s.play("turret", 12, upper) == sim.Allowed, "the turret goes up")
		s.within(140, "the knight is on the bridge", func() bool { return knight.x() > 15 })
	})
}
