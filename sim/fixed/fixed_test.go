package fixed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSqrtIsExactAroundEverySquare(t *testing.T) {
	check := func(n int64) {
		if r := int64(Sqrt(n)); r*r > n || (r+1)*(r+1) <= n {
			t.Fatalf("Sqrt(%d) = %d", n, r)
		}
	}
	for r := int64(1); r < 70000; r++ {
		check(r*r - 1)
		check(r * r)
		check(r*r + r)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		check(random.Int64N(1 << 61))
	}
	if Sqrt(-4) != 0 || Sqrt(math.MaxInt64) != math.MaxInt32 {
		t.Error("Sqrt does not stop at its limits")
	}
}

func TestNegatingTheArgumentNegatesTheResult(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10000 {
		v := Vec{Num(random.IntN(65536) - 32768), Num(random.IntN(65536) - 32768)}
		n := Num(random.IntN(500) + 1)
		if v.Neg().WithLen(n) != v.WithLen(n).Neg() || v.Neg().Limit(n) != v.Limit(n).Neg() ||
			(-v.X).Percent(int32(n)) != -v.X.Percent(int32(n)) {
			t.Fatalf("%v with %d rounds one way only", v, n)
		}
	}
}

func TestWideResultsSaturate(t *testing.T) {
	const top = Num(math.MaxInt32)
	if top.Add(1) != top || top.Percent(300) != top || (-top).Percent(300) != -top || (-top).Add(-5) != -top {
		t.Error("a result wrapped round")
	}
	if got := top.MulDiv(3, 4); got != 1610612735 {
		t.Errorf("MulDiv lost the wide product: %d", got)
	}
}
