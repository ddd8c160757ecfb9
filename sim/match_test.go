package sim_test

import (
	"math"
	"slices"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

func (s *scene) expectEnd(ending sim.Ending, winners ...sim.Seat) {
	s.Helper()
	winner, won := s.st.Winner()
	if s.st.Ending != ending || won != (len(winners) == 1) || won && winner != winners[0] {
		s.Errorf("tick %d: ending %d with winner %d (%v), want ending %d with %v", s.st.Tick, s.st.Ending, winner, won, ending, winners)
	}
}

func TestEndings(t *testing.T) {
	story(t, "the keep wins outright", func(s *scene) {
		s.fell(s.tower(s.us, upper), s.tower(s.us, lower))
		s.fell(s.tower(s.them, keep))
		s.expectEnd(sim.KeepFell, s.us)
		before := *s.st
		s.run(5)
		s.expect(before == *s.st && s.st.Score()[s.us] == 3, "the match stands still at three towers")
	})
	story(t, "two keeps on one tick is a draw", func(s *scene) {
		s.fell(s.tower(s.us, keep), s.tower(s.them, keep))
		s.expectEnd(sim.KeepFell)
	})
	story(t, "most towers wins at three minutes", func(s *scene) {
		s.fell(s.tower(s.them, upper))
		s.expect(s.within(4000, "the end", s.st.Over) == 3599, "it ran its full time")
		s.expectEnd(sim.MostTowers, s.us)
	})
	story(t, "in overtime the first tower wins", func(s *scene) {
		s.run(3700)
		s.fell(s.tower(s.them, lower))
		s.expectEnd(sim.SuddenDeath, s.us)
	})
	story(t, "two overtime towers on one tick is a draw", func(s *scene) {
		s.run(3700)
		s.fell(s.tower(s.them, lower), s.tower(s.us, lower))
		s.expectEnd(sim.SuddenDeath)
	})
	story(t, "then the weakest tower loses", func(s *scene) {
		s.tower(s.us, upper).body().Health -= 100
		s.tower(s.us, lower).body().Health -= 100
		s.tower(s.them, upper).body().Health -= 101
		s.expect(s.within(7000, "the end", s.st.Over) == 6000, "it ran for five minutes")
		s.expectEnd(sim.WeakestTower, s.us)
	})
	story(t, "rush has no overtime, and an exact tie is a draw", func(s *scene) {
		s.start("rush")
		s.expect(s.within(7000, "the end", s.st.Over) == 1200, "it ran for a minute")
		s.expectEnd(sim.WeakestTower)
	})
	story(t, "resigning loses", func(s *scene) {
		s.step(sim.Turn{Inputs: []sim.Input{{Seat: s.them, Slot: sim.Resign}}})
		s.expectEnd(sim.Resigned, s.us)
	})
}

func TestEnergyAndHand(t *testing.T) {
	story(t, "energy starts at 5, refills faster late, and caps at 10", func(s *scene) {
		p := &s.st.Sides[s.us].Player
		s.expect(p.Energy == 5*56, "it starts at 5")
		for _, phase := range []struct{ from, perEnergy int }{{0, 56}, {2400, 28}, {4800, 19}} {
			s.run(phase.from - int(s.st.Tick))
			s.expect(phase.from == 0 || p.Energy == 10*56 && p.Wasted > 0, "it stopped at 10")
			p.Energy = 0
			s.expect(s.within(99, "one energy", func() bool { return p.Energy >= 56 }) == phase.perEnergy, "it refills at the phase's rate")
		}
	})
	story(t, "a play costs, deploys for a second, and goes to the back", func(s *scene) {
		p := &s.st.Sides[s.us].Player
		was := p.Order
		s.expect(s.play("knight", 10, 9) == sim.Allowed && p.Energy == 2*56+1, "it cost 3")
		s.expect(p.Order == [8]int32{was[4], was[1], was[2], was[3], was[5], was[6], was[7], was[0]}, "the next card took its place")
		knight := &s.st.Sides[s.us].Units[0]
		pos := knight.Pos
		s.expect(s.within(30, "it walks", func() bool { return knight.Pos != pos }) == 20, "it waited a second")
	})
	story(t, "a refused play changes nothing but the opened slot", func(s *scene) {
		p := &s.st.Sides[s.us].Player
		p.Deck[p.Order[0]] = s.card("heavy")
		idle := *s.st
		s.sim.Step(&idle, sim.Turn{})
		s.expect(s.play("heavy", 10, 9) == sim.NoEnergy && idle == *s.st, "the heavy is refused for want of energy")
		queued := sim.Input{Seat: s.us, Slot: p.Order[sim.HandSize], X: 20, Y: 18}
		s.expect(s.sim.Rules().Legal(s.st, queued, s.card("zap")) == sim.NotInHand, "a queued card is refused")
	})
	story(t, "the trait is folded in before the level", func(s *scene) {
		card := s.card("knight")
		card.Trait = 1
		s.st.Sides[s.us].Player.Level = 10
		s.sim.Put(s.st, s.us, card, at(10, 9))
		base := int64(s.pack.Content.Kinds[card.Kind].Health)
		traitFirst, levelFirst := base*117/100*133/100, base*133/100*117/100
		s.expect(traitFirst != levelFirst, "these numbers tell the two orders apart")
		s.expect(int64(s.st.Sides[s.us].Units[0].Health) == traitFirst, "the trait came first")
	})
}

// wantPlace says from the map's picture alone whether a troop may go to a point.
func wantPlace(x, y float64, pocket bool) sim.Refusal {
	onBridge := y > 2 && y < 5 || y > 13 && y < 16
	near := func(tx, ty, r float64) bool { return math.Hypot(x-tx, y-ty) < r }
	switch {
	case x <= 0 || x >= 32 || y <= 0 || y >= 18:
		return sim.OutsideArena
	case x >= 15 && x <= 17 && !onBridge:
		return sim.BadGround
	case x >= 15 && (!pocket || x > 21 || y > 9):
		return sim.OutsideZone
	case near(3, keep, 1.6) || near(6.5, upper, 1.25) || near(6.5, lower, 1.25):
		return sim.Occupied
	}
	return sim.Allowed
}

func TestEveryPlaceForLegality(t *testing.T) {
	story(t, "before and after a tower falls", func(s *scene) {
		for _, pocket := range []bool{false, true} {
			if pocket {
				s.fell(s.tower(s.them, upper))
			}
			plots := 0
			for point := range int32(65 * 37) {
				in := sim.Input{Seat: s.us, Slot: s.st.Sides[s.us].Player.Order[0], X: point % 65, Y: point / 65}
				x, y := float64(in.X)/2, float64(in.Y)/2
				legal := func(id string) sim.Refusal { return s.sim.Rules().Legal(s.st, in, s.card(id)) }
				want := wantPlace(x, y, pocket)
				if got := legal("knight"); got != want {
					s.Fatalf("troop at %v, %v: %v, want %v", x, y, got, want)
				}
				if (legal("zap") == sim.Allowed) != (want != sim.OutsideArena) {
					s.Fatalf("spell at %v, %v: %v", x, y, legal("zap"))
				}
				if legal("turret") == sim.Allowed {
					plots++
					if want != sim.Allowed || x > 13 || x < 2 || y < 2 || y > 16 {
						s.Fatalf("building allowed at %v, %v", x, y)
					}
				}
			}
			s.expect(plots > 200, "buildings have room")
		}
	})
	story(t, "both seats' plays are judged on the tick's start", func(s *scene) {
		s.fell(s.tower(s.them, upper))
		var turn sim.Turn
		for seat, id := range map[sim.Seat]string{s.us: "knight", s.them: "turret"} {
			var deck sim.Deck
			in := sim.Input{Tick: s.st.Tick, Seat: seat, Slot: s.st.Sides[seat].Player.Order[0]}.At(s.frame(seat, at(20, 6)))
			deck[in.Slot] = s.card(id)
			turn.Add(s.st, in, &deck)
		}
		s.step(turn)
		s.expect(!slices.ContainsFunc(s.events, func(e sim.Event) bool { return e.Type == sim.Refused }), "a troop and a building on one spot both land")
	})
}

func TestAFullStateDegradesByRule(t *testing.T) {
	story(t, "troops that do not fit stay away, and then the play is refused", func(s *scene) {
		for range sim.MaxUnits / 12 {
			s.put(s.us, "swarm", 10, 9)
		}
		s.expect(s.play("swarm", 10, 9) == sim.Allowed && s.units(s.us) == sim.MaxUnits, "the last eight places are filled")
		s.expect(s.play("flier", 10, 9) == sim.NoRoom, "the next troop is refused")
		s.put(s.them, "swarm", 25, 9)
		s.expect(s.units(s.them) == 12, "the other seat is not crowded out")
	})
	story(t, "shots that do not fit land at once", func(s *scene) {
		s.disarm()
		post := s.put(s.them, "post", 17.8, 9)
		for i := range sim.MaxShots + 3 {
			s.put(s.us, "archer", 13, 9+float64(i)/1000)
		}
		s.run(8)
		s.expect(len(s.st.Sides[s.us].UsedShots()) == sim.MaxShots && post.lost() == 150, "three arrows landed without flying")
	})
	story(t, "spells and buildings that do not fit are refused", func(s *scene) {
		for range sim.MaxEffects {
			s.put(s.us, "frost", 20, 9)
			s.put(s.us, "post", 12, 16)
		}
		s.expect(s.play("zap", 10, 9) == sim.NoRoom && s.play("turret", 10, 9) == sim.NoRoom, "both are refused")
	})
	story(t, "a seat with no ids left makes nothing more", func(s *scene) {
		s.st.Sides[s.us].Player.Serial = sim.MaxSerial - 1
		s.expect(s.play("swarm", 10, 9) == sim.Allowed && s.units(s.us) == 1 && s.st.Sides[s.us].Units[0].ID > 0, "one body took the last id")
		s.expect(s.play("zap", 10, 9) == sim.NoRoom, "the next play is refused")
	})
}

func TestAReusedPlaceIsNotTheOldUnit(t *testing.T) {
	story(t, "", func(s *scene) {
		old := s.put(s.us, "flier", 10, 9)
		s.put(s.them, "rock", 10, 9)
		s.run(1)
		successor := s.put(s.us, "flier", 10, 9)
		s.expect(s.st.Sides[s.us].Units[0].ID == successor.id && old.dead(), "the old id finds nothing")
		s.expect(sim.Formation(0, 1, fixed.One) == fixed.Vec{}, "a lone body stands on its play")
	})
}
