package model

import (
	"strings"
	"testing"
	"time"

	"bridgehead/net/lockstep"
)

func TestAnOutageSaysWhoIsMissingAndWhatItWillCost(t *testing.T) {
	s := afterAMatch(t)
	s.Result, s.Patience = nil, 41500*time.Millisecond
	if Outage(s) {
		t.Error("a match that is running is in an outage")
	}
	s.Stalled = lockstep.QuietAfter + lockstep.RedialAfter
	for wait, want := range map[lockstep.Wait][2]string{
		lockstep.ForPeer:    {"for Host", "unfinished in 42 s"},
		lockstep.ForForfeit: {"for Host", "They forfeit it in 42 s"},
		lockstep.AtRisk:     {"cannot hear you", "you forfeit the match in 42 s"},
		lockstep.ForReferee: {"for the room", "unfinished in 42 s"},
	} {
		s.Waiting = wait
		if title, text := ExplainOutage(s, 0); !Outage(s) || !strings.Contains(title, want[0]) || !strings.Contains(text, want[1]) {
			t.Errorf("want %q, got %q and %q", want, title, text)
		}
		if MayStopWaiting(s) != strings.Contains(want[1], "unfinished") {
			t.Errorf("with %q, the menu's offer to stop waiting is wrong", want[1])
		}
	}
}
