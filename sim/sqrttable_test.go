package sim

import (
	"testing"

	"bridgehead/sim/fixed"
)

func TestKnownAnswersOfTheSqrtTable(t *testing.T) {
	r := new(sqrtTable)
	r.fill()
	// Roots never fall as n rises, so the two sides of each square settle them all.
	for root := int64(1); root*root < 1<<31; root++ {
		if below, at := r.root(root*root-1), r.root(root*root); int64(below) != root-1 || int64(at) != root {
			t.Fatalf("the roots round %d² are %d and %d", root, below, at)
		}
	}
	dice := NewDice(1, 0)
	roll := func(most fixed.Num) fixed.Num { return fixed.Num(dice.Intn(int32(2*most+1))) - most }
	for i := range 100_000 {
		a, mul, div := roll(shortLength), roll(shortLength), max(roll(shortLength).Abs()>>(i%8), 1)
		if got, want := r.ratio(mul, div).of(a), a.MulDiv(int32(mul), int32(div)); got != want {
			t.Fatalf("%d×%d÷%d is %d, not %d", a, mul, div, want, got)
		}
		most := fixed.Num(8) << (i % 20)
		v, length := fixed.Vec{X: roll(most), Y: roll(most)}, roll(maxStride).Abs()
		if got, want := r.limit(v, length), v.Limit(length); got != want {
			t.Fatalf("%v limited to %d is %v, not %v", v, length, want, got)
		}
	}
}
