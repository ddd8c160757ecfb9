package room

import (
	"crypto/ed25519"
	"testing"

	"bridgehead/game/internal/background"
	"bridgehead/game/internal/lobby"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

func TestACallerThatNoCharterCouldHoldIsRefused(t *testing.T) {
	r := New(Config{Loop: background.NewLoop(), Terms: &lobby.Terms{Rules: 2}})
	_, key, _ := ed25519.GenerateKey(nil)
	sound, smallOrder := proof.KeyOf(key), proof.Key{1}
	for _, c := range []struct {
		key   proof.Key
		rules int32
		want  lockstep.Refusal
	}{{sound, 2, 0}, {sound, 1, lockstep.UpdateTheGame}, {smallOrder, 2, lockstep.MatchFull}} {
		if got := r.refusal(lockstep.Hello{Protocol: 2, Rules: c.rules}, c.key); got != c.want {
			t.Errorf("the key %x with rules %d got the code %d, want %d", c.key[:], c.rules, got, c.want)
		}
	}
}
