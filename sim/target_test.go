package sim_test

import (
	"testing"

	"bridgehead/sim"
)

func TestTargets(t *testing.T) {
	story(t, "a central building pulls a hunter", func(s *scene) {
		hunter, turret := s.put(s.them, "hunter", 20, upper), s.put(s.us, "turret", 11, 8)
		s.within(400, "the hunter hits the turret", func() bool { return hunter.fights(turret) })
		s.expect(!s.tower(s.us, upper).hurt(), "the tower is untouched")
	})
	story(t, "it pulls one from mid-bridge too", func(s *scene) {
		hunter := s.put(s.them, "hunter", 20, upper)
		s.within(200, "the hunter is on the bridge", func() bool { return hunter.x() < 16 })
		turret := s.put(s.us, "turret", 11, 8)
		s.within(300, "the hunter hits the turret", func() bool { return hunter.fights(turret) })
	})
	story(t, "a building out of sight pulls nothing", func(s *scene) {
		hunter := s.put(s.them, "hunter", 20, upper)
		s.put(s.us, "turret", 12, 13)
		s.within(400, "the hunter hits the tower", func() bool { return hunter.fights(s.tower(s.us, upper)) })
	})
	story(t, "a cheap unit kites a heavy into the other lane", func(s *scene) {
		s.disarm()
		heavy := s.put(s.them, "heavy", 13.5, 6)
		s.put(s.us, "runner", 13.5, 9.5)
		s.within(300, "the heavy follows it to the lower bridge", func() bool { return heavy.y() > 12 })
	})
	story(t, "a tower stays on its tank while others run past", func(s *scene) {
		tank, tower := s.put(s.them, "hunter", 14, upper), s.tower(s.us, upper)
		s.within(40, "the tower shoots the tank", func() bool { return tower.fights(tank) })
		leaper := s.put(s.them, "leaper", 14.5, 5)
		s.within(100, "the leaper is at the tower", func() bool { return leaper.fights(tower) })
		s.expect(leaper.x() < tank.x() && tower.fights(tank) && !leaper.hurt(), "the tower is still on the tank")
	})
	story(t, "a unit hitting a tower ignores a newcomer", func(s *scene) {
		s.disarm()
		knight, tower := s.put(s.us, "knight", 22, upper), s.tower(s.them, upper)
		s.within(60, "the knight hits the tower", func() bool { return knight.fights(tower) })
		guard := s.put(s.them, "guard", knight.x(), knight.y()+1)
		s.run(60)
		s.expect(guard.fights(knight) && knight.fights(tower), "the knight stays on the tower")
	})
	story(t, "sight and range are measured edge to edge", func(s *scene) {
		s.disarm()
		archer, post := s.put(s.us, "archer", 12, 9), s.put(s.them, "post", 12+0.4+5+0.7-0.01, 9)
		s.run(30)
		s.expect(archer.fights(post) && archer.x() == 12, "the archer shoots from where it stands")
		other := s.put(s.us, "archer", 11.9, 8)
		s.run(1)
		s.expect(other.body().Target == post.id && !other.fights(post), "one further back sees it but is out of range")
	})
	story(t, "a troop too close to shoot backs away", func(s *scene) {
		s.disarm()
		s.pack.Content.Kinds[s.card("archer").Kind].Attack.MinRange = 1024
		archer := s.put(s.us, "archer", 23.9, 2.4)
		s.within(40, "it shoots the tower", func() bool { return archer.fights(s.tower(s.them, upper)) })
		s.expect(archer.x() < 23.5, "it stepped back first")
	})
	story(t, "siege reaches a tower but not what is close", func(s *scene) {
		siege := s.put(s.us, "siege", 13, upper)
		guard := s.put(s.them, "guard", 13, 5.5)
		s.tower(s.us, upper).body().Stun = 999
		s.within(100, "the far tower is hit", s.tower(s.them, upper).hurt)
		s.expect(siege.hurt() && guard.body().Shield > 0, "the guard at its feet is never hit")
	})
}

func TestKeepWakes(t *testing.T) {
	for _, id := range []string{"knight", "archer", "spinner", "flier", "bomber", "rock", "zap"} {
		story(t, "at a blow from "+id, func(s *scene) {
			s.disarm()
			theirs := s.tower(s.them, keep)
			s.put(s.us, id, 26.5, keep)
			s.expect(theirs.body().Flags&sim.Asleep != 0, "the keep starts asleep")
			s.within(80, "the keep is hurt", theirs.hurt)
			s.expect(theirs.body().Flags&sim.Asleep == 0, "the keep is awake")
		})
	}
	story(t, "when a tower falls, and shoots only then", func(s *scene) {
		intruder, theirs := s.put(s.us, "hunter", 25, keep), s.tower(s.them, keep)
		intruder.body().Stun = 999
		s.run(100)
		s.expect(len(s.blows("keep")) == 0, "the sleeping keep holds its fire")
		s.fell(s.tower(s.them, upper))
		took := s.within(60, "the keep takes aim", func() bool { return theirs.fights(intruder) })
		s.expect(took >= 40, "it takes two seconds to wake")
	})
}

func TestCounters(t *testing.T) {
	for _, c := range [][2]string{{"swarm", "heavy"}, {"spinner", "swarm"}, {"flier", "spinner"}, {"archer", "flier"}} {
		story(t, c[0]+" beats "+c[1], func(s *scene) {
			s.disarm()
			s.put(s.us, c[0], 9, upper)
			s.put(s.them, c[1], 14, upper)
			s.within(500, "the loser is wiped out", func() bool { return s.units(s.them) == 0 })
			s.expect(s.units(s.us) > 0, "the winner is left")
		})
	}
	story(t, "mirrored duellists die together", func(s *scene) {
		s.disarm()
		a, b := s.put(s.us, "heavy", 13, upper), s.put(s.them, "heavy", 19, upper)
		s.within(500, "one falls", func() bool { return a.dead() || b.dead() })
		s.expect(a.dead() && b.dead(), "both fell on that tick")
	})
}
