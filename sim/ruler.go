package sim

import "bridgehead/sim/fixed"

// ruler takes roots and quotients by table. Every walker and every overlap
// needs both on every tick. Each answer is exactly that of package fixed.
type ruler struct {
	tiny    [tinySquares]uint8
	short   [shortSquares >> shortStep]int32
	long    [1<<(31-longStep) + 1]int32
	inverse [shortLength + 1]int64
}

// Short lengths are those at which two units can overlap.
const (
	shortLength  = 2 * maxUnitRadius
	shortSquares = int64(shortLength) * int64(shortLength)

	shortStep   = 8                      // log₂ of the squares that one short entry covers
	tinySquares = 1 << (2*shortStep - 2) // below this, one short entry could span more than two roots
	longStep    = 19                     // log₂ of the squares that one long entry covers
	longBits    = 8                      // of fraction in a long entry
	inverseBits = 36                     // of fraction in an inverse
)

func (r *ruler) fill() {
	for root := 0; root*root < tinySquares; root++ {
		for n := root * root; n < (root+1)*(root+1); n++ {
			r.tiny[n] = uint8(root)
		}
	}
	// Added to n, a short entry carries into the next root just where n reaches its square.
	root := int32(0)
	for i := range r.short {
		first := int32(i) << shortStep
		for (root+1)*(root+1) <= first {
			root++
		}
		r.short[i] = (root+1)<<shortStep - min((root+1)*(root+1), first+1<<shortStep)
	}
	for i := range r.long {
		r.long[i] = int32(fixed.Sqrt(int64(i) << (longStep + 2*longBits)))
	}
	for d := int64(1); d <= int64(shortLength); d++ {
		r.inverse[d] = 1<<inverseBits/d + 1
	}
}

// shortRoot is [fixed.Sqrt] below shortSquares.
func (r *ruler) shortRoot(n int64) fixed.Num {
	if uint64(n) < tinySquares {
		return fixed.Num(r.tiny[n])
	}
	return (fixed.Num(r.short[n>>shortStep]) + fixed.Num(n)) >> shortStep
}

// longRoot is [fixed.Sqrt] from shortSquares to beyond the arena's diagonal,
// where the straight line between two entries is less than one short of it.
func (r *ruler) longRoot(n int64) fixed.Num {
	at := r.long[n>>longStep:][:2]
	next := (int64(at[0])+int64(at[1]-at[0])*(n&(1<<longStep-1))>>longStep)>>longBits + 1
	return fixed.Num(next + (n-next*next)>>63)
}

// root is [fixed.Sqrt] for the square of any distance in the arena.
func (r *ruler) root(n int64) fixed.Num {
	if n < shortSquares {
		return r.shortRoot(n)
	}
	return r.longRoot(n)
}

// limit is [fixed.Vec.Limit] for a length of at most maxStride.
func (r *ruler) limit(v fixed.Vec, length fixed.Num) fixed.Vec {
	switch n := v.LenSquared(); {
	case n <= length.Squared():
		return v
	case n < shortSquares:
		return r.ratio(length, r.shortRoot(n)).along(v)
	case n < 1<<31:
		whole := r.longRoot(n)
		return fixed.Vec{X: v.X * length / whole, Y: v.Y * length / whole}
	}
	return v.Limit(length)
}

// ratio is a fraction of short lengths, ready to multiply by.
type ratio int64

func (r *ruler) ratio(mul, div fixed.Num) ratio { return ratio(int64(mul) * r.inverse[div]) }

// of is [fixed.Num.MulDiv] for a length that is at most short.
func (q ratio) of(a fixed.Num) fixed.Num {
	p := int64(a) * int64(q)
	return fixed.Num(p>>inverseBits - p>>63)
}

func (q ratio) along(v fixed.Vec) fixed.Vec { return fixed.Vec{X: q.of(v.X), Y: q.of(v.Y)} }
