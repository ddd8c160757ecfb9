package figure

import (
	"math"
	"slices"
	"testing"

	"github.com/srwiley/rasterx"
)

func arranged(art string, s stance) (l layout) {
	figures[art]().arrange(s, rasterx.Identity, &l)
	return l
}

func alike(a, b layout) bool {
	for i, p := range a.place {
		q := b.place[i]
		gap := math.Abs(p.A-q.A) + math.Abs(p.B-q.B) + math.Abs(p.C-q.C) + math.Abs(p.D-q.D) + math.Abs(p.E-q.E) + math.Abs(p.F-q.F)
		if !(gap < 1e-6) {
			return false
		}
	}
	return true
}

func TestActionsJoinWithoutAJump(t *testing.T) {
	for _, art := range figures.ids() {
		if figures[art]().attack.spins {
			continue
		}
		joins := map[string][2]stance{
			"rest to wind-up":   {{}, {action: WindUp}},
			"wind-up to strike": {{action: WindUp, phase: 1}, {action: Strike}},
			"leap from rest":    {{}, {action: Leap}},
		}
		// A wheel ends each action a quarter turn on, which looks the same.
		if slices.ContainsFunc(figures[art]().parts, func(p part) bool { return p.role.spin != 0 }) {
			delete(joins, "wind-up to strike")
		} else {
			joins["strike to rest"] = [2]stance{{action: Strike, phase: 1}, {}}
			joins["step to step"] = [2]stance{{action: Walk, phase: 0.1}, {action: Walk, phase: 7.1}}
		}
		for name, join := range joins {
			if !alike(arranged(art, join[0]), arranged(art, join[1])) {
				t.Errorf("%s jumps from %s", art, name)
			}
		}
	}
}

func TestEveryActionShows(t *testing.T) {
	for _, art := range figures.ids() {
		for action := Walk; action <= Fall; action++ {
			if alike(arranged(art, stance{}), arranged(art, stance{action: action, phase: 0.3})) {
				t.Errorf("%s stands still in action %d", art, action)
			}
		}
		if arranged(art, stance{action: Fall, phase: 1}).opacity != 0 {
			t.Errorf("%s is still there after its fall", art)
		}
	}
}

func TestPartsComeAndGo(t *testing.T) {
	strike := stance{action: Strike, phase: 0.3}
	for _, c := range []struct {
		art, part string
		stance    stance
		hidden    bool
	}{
		{"badger", "shield", stance{}, false},
		{"badger", "shield", stance{unshielded: true}, true},
		{"catapult", "log", stance{action: WindUp, phase: 1}, false},
		{"catapult", "log", strike, true},
		{"hedgehog", "ball", stance{}, true},
		{"hedgehog", "ball", strike, false},
		{"hedgehog", "head", strike, true},
	} {
		i := slices.IndexFunc(figures[c.art]().parts, func(p part) bool { return p.id == c.part })
		if got := arranged(c.art, c.stance).hidden[i]; got != c.hidden {
			t.Errorf("%s's %s in %+v: hidden is %v", c.art, c.part, c.stance, got)
		}
	}
}
