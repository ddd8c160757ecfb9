package stats

import (
	"testing"

	"bridgehead/game/replay"
)

func TestTheSumsAgreeWithTheVerdict(t *testing.T) {
	references, err := replay.References()
	if err != nil {
		t.Fatal(err)
	}
	r := references[0]
	m, v := Of(r), r.Verify()
	var plays, fallen, damage [2]int
	for _, mark := range m.Marks {
		if mark.Tower {
			fallen[mark.Seat.Other()]++
		} else {
			plays[mark.Seat]++
		}
	}
	for seat, tallies := range m.Tallies {
		for _, tally := range tallies {
			plays[seat] -= tally.Plays
			damage[seat] += tally.Damage()
		}
	}
	if m.Last != v.Ticks || fallen != v.Score || plays != [2]int{} || min(damage[0], damage[1]) < 1000 {
		t.Errorf("got %d ticks, towers %v, plays not tallied %v and damage %v for %+v", m.Last, fallen, plays, damage, v)
	}
	first, last := m.Samples[0], m.Samples[len(m.Samples)-1]
	if first.Health != [2]float64{1, 1} || last.Health[v.Winner.Other()] >= 1 {
		t.Errorf("the towers went from %v to %v", first.Health, last.Health)
	}
}
