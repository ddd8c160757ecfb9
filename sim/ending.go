package sim

import (
	"math"

	"bridgehead/sim/fixed"
)

// Ending is why a match ended. It is zero until then.
type Ending int32

// The endings. Each is a draw if it befalls both seats alike.
const (
	Playing      Ending = iota
	KeepFell            // a keep was destroyed
	MostTowers          // regular time ran out with one side ahead
	SuddenDeath         // a tower fell in overtime
	WeakestTower        // all time ran out, and the weakest towers were compared
	Resigned
)

// Over reports whether the match has ended.
func (st *State) Over() bool { return st.Ending != Playing }

// Winner returns the seat that won. There is none in a draw or before the end.
func (st *State) Winner() (seat Seat, ok bool) {
	if st.Sides[0].Player.Beaten == st.Sides[1].Player.Beaten {
		return 0, false
	}
	return Seat(st.Sides[0].Player.Beaten), true
}

// Score returns how many enemy towers each seat has felled. A keep counts as all three.
func (st *State) Score() (score [2]int) {
	for seat := range Seat(2) {
		foe := &st.Sides[seat.Other()]
		for i := range Towers {
			if foe.Buildings[i].free() {
				score[seat]++
			}
		}
		if foe.Buildings[KeepIndex].free() {
			score[seat] = Towers
		}
	}
	return score
}

// weakest returns the least health among the towers and the keep still standing.
func (s *Side) weakest() fixed.Num {
	least := fixed.Num(math.MaxInt32)
	for i := range Towers {
		if b := &s.Buildings[i]; !b.free() {
			least = min(least, b.Health)
		}
	}
	return least
}

func (s *Sim) checkEnd() {
	st, mode := s.st, &s.rules.Mode
	a, b := &st.Sides[0], &st.Sides[1]
	if a.Player.Beaten|b.Player.Beaten != 0 {
		s.end(Resigned, a.Player.Beaten != 0, b.Player.Beaten != 0)
		return
	}
	if !s.towerFell && st.Tick < mode.Ticks {
		return
	}
	switch score := st.Score(); {
	case score[0] == Towers || score[1] == Towers:
		s.end(KeepFell, score[1] == Towers, score[0] == Towers)
	case st.Tick == mode.Ticks && score[0] != score[1]:
		s.end(MostTowers, score[0] < score[1], score[1] < score[0])
	case st.Tick > mode.Ticks && s.towerFell:
		s.end(SuddenDeath, score[0] <= score[1], score[1] <= score[0])
	case st.Tick >= mode.Ticks+mode.OvertimeTicks:
		s.end(WeakestTower, a.weakest() <= b.weakest(), b.weakest() <= a.weakest())
	}
}

func (s *Sim) end(why Ending, beaten0, beaten1 bool) {
	s.st.Ending = why
	for seat, beaten := range [2]bool{beaten0, beaten1} {
		if beaten {
			s.st.Sides[seat].Player.Beaten = 1
		}
	}
	s.emit(Event{Type: Ended})
}
