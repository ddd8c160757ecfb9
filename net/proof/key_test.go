package proof

import (
	"encoding/hex"
	"testing"

	"bridgehead/sim"
)

// Under a key of order n, one message in n passes with a signature that needs no secret.
func TestAKeyOfSmallOrderSignsNothing(t *testing.T) {
	for _, digits := range []string{
		"0100000000000000000000000000000000000000000000000000000000000000", // order 1
		"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f", // the same point, spelt another way
		"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f", // order 2
		"0000000000000000000000000000000000000000000000000000000000000000", // order 4
		"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05", // order 8
	} {
		raw, _ := hex.DecodeString(digits)
		for tick := range sim.Tick(64) {
			if c := (Checkpoint{Tick: tick, Signature: Signature{1}}); c.Genuine(Key(raw), Digest{9}, 0) {
				t.Errorf("the key %s signed the checkpoint at tick %d", digits, tick)
				break
			}
		}
	}
}
