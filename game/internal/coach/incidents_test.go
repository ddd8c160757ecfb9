package coach

import (
	"slices"
	"testing"

	"bridgehead/game/internal/search"
	"bridgehead/sim"
)

func TestAnIncidentIsToldOnceAndByItsCause(t *testing.T) {
	play := func(seconds sim.Tick, regret float64) *moment {
		return &moment{position: &search.Position{Tick: seconds * second}, rivals: []*option{{glance: regret}}}
	}
	teammates := play(57, 0.2)
	teammates.position.Place = 2
	for name, c := range map[string]struct {
		moments []*moment
		want    []sim.Tick
	}{
		"a bad play before the scramble":   {[]*moment{play(60, 0.3), play(57, 0.2)}, []sim.Tick{57}},
		"a slip before the bad play":       {[]*moment{play(60, 0.3), play(57, 0.1)}, []sim.Tick{60}},
		"the scramble after the bad play":  {[]*moment{play(60, 0.3), play(63, 0.29)}, []sim.Tick{60}},
		"two incidents":                    {[]*moment{play(60, 0.3), play(40, 0.2)}, []sim.Tick{60, 40}},
		"a teammate's play is another one": {[]*moment{play(60, 0.3), teammates}, []sim.Tick{60, 57}},
		"more than were asked for":         {[]*moment{play(60, 0.3), play(40, 0.2), play(20, 0.1)}, []sim.Tick{60, 40}},
	} {
		var got []sim.Tick
		for _, m := range incidents(c.moments, 2) {
			got = append(got, m.position.Tick/second)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the seconds are %v, and not %v", name, got, c.want)
		}
	}
}
