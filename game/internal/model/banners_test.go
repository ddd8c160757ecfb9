package model

import (
	"slices"
	"testing"
	"time"

	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

func TestEachTurningPointIsAnnouncedOnce(t *testing.T) {
	m := newSteppedMatch()
	var b Banners
	var announced []string
	frame := func() {
		b.Update(m.now, &m.pic, 0, speaker{m})
		if b.Since.Equal(m.now) {
			announced = append(announced, b.Latest.Text)
		}
	}
	for clock := -3 * time.Second; clock < 0; clock += lockstep.TickTime {
		m.pic.Clock, m.now = clock, m.now.Add(lockstep.TickTime)
		frame()
	}
	for !m.pic.Now.Over() {
		m.step()
		frame()
	}
	if !m.urgent {
		t.Error("the music did not pick up")
	}
	m.pic.Result = &match.Result{Verdict: replay.VerdictOf(&m.pic.Now)}
	for range 2 * sim.TicksPerSecond {
		m.now = m.now.Add(lockstep.TickTime)
		frame()
	}
	want := []string{"3", "2", "1", "Fight!", "Double energy", "5", "4", "3", "2", "1", "Sudden death", "Triple energy", "5", "4", "3", "2", "1", "Draw"}
	if !slices.Equal(announced, want) {
		t.Errorf("announced %q", announced)
	}
	if m.urgent || b.EndShown(m.now) || !b.EndShown(m.now.Add(time.Second)) {
		t.Error("the end is not left on view for two quiet seconds")
	}
}
