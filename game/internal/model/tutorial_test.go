package model

import (
	"slices"
	"testing"

	"bridgehead/sim"
)

func TestAPupilWhoFollowsTheMarksFinishesTheTutorial(t *testing.T) {
	m := newSteppedMatch()
	h, guide := m.hand(), NewTutorial(m)
	h.Veto = guide.Veto
	var taught []string
	for frame := 0; !m.pic.Now.Over(); frame++ {
		m.frames(h, 1)
		advice := guide.Advise(&m.pic, h)
		switch {
		case advice.Pointing != m.pic.Paused:
			t.Fatalf("%s: the clock does not stop for just as long as the pupil is asked to play", advice.Title)
		case advice.Pointing:
			taught = append(taught, advice.Title)
			place, plays := h.Place(advice.Slot), len(m.plays)
			click(h, (place+1)%sim.HandSize, advice.Spot)
			click(h, place, advice.Spot.Sub(tiles(3, 0)))
			click(h, place, advice.Spot)
			if len(m.plays) != plays+1 || m.plays[plays].Slot != advice.Slot {
				t.Fatalf("%s: a wrong card, a wrong place and the right play gave %v, and %q", advice.Title, m.plays[plays:], h.Refusal())
			}
		case advice.Title == "Your turn" && h.Queued == nil:
			click(h, frame/7%sim.HandSize, tiles(13.5, 14.5))
		}
	}
	resigned := slices.ContainsFunc(m.plays, func(in sim.Input) bool { return in.Seat == teacher && in.Slot == sim.Resign })
	if len(taught) != len(lessons) || !resigned {
		t.Errorf("the lessons were %q, and the teacher resigned: %v", taught, resigned)
	}
}
