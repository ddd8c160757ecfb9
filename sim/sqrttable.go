package sim

import "bridgehead/sim/fixed"

// sqrtTable looks up square roots, and divides by multiplying with a stored
// reciprocal. Every step of a unit and every overlap needs both, and computing
// them is slow. Each answer is exactly the one that package fixed computes.
//
// One entry for every n would not fit in the processor's cache, so there are three
// tables of roots, each for a range of n and each coarser than the last.
type sqrtTable struct {
	tiny    [tinySquares]uint8               // the root of each n
	short   [shortSquares >> shortStep]int32 // an offset for each block of n; see shortRoot
	long    [1<<(31-longStep) + 1]int32      // the root at the start of each block, to interpolate
	inverse [shortLength + 1]int64           // 1/d, rounded up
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

func (r *sqrtTable) fill() {
	for root := 0; root*root < tinySquares; root++ {
		for n := root * root; n < (root+1)*(root+1); n++ {
			r.tiny[n] = uint8(root)
		}
	}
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

// shortRoot is [fixed.Sqrt] for n below shortSquares.
//
// From tinySquares on, a block of 256 values of n holds at most one perfect square,
// so its roots are some r and, from that square on, r+1. The block's entry is
// 256(r+1) less that square, or less the block's end if it holds none. Adding n and
// dividing by 256 thus gives r before the square and r+1 from it on.
func (r *sqrtTable) shortRoot(n int64) fixed.Num {
	if uint64(n) < tinySquares {
		return fixed.Num(r.tiny[n])
	}
	return (fixed.Num(r.short[n>>shortStep]) + fixed.Num(n)) >> shortStep
}

// longRoot is [fixed.Sqrt] for n from shortSquares up to 2³¹, which is more than
// the square of the arena's diagonal. Interpolating between two entries gives the
// root or one less. So it adds one, and takes that back if the square exceeds n.
func (r *sqrtTable) longRoot(n int64) fixed.Num {
	at := r.long[n>>longStep:][:2]
	next := (int64(at[0])+int64(at[1]-at[0])*(n&(1<<longStep-1))>>longStep)>>longBits + 1
	return fixed.Num(next + (n-next*next)>>63) // the shift gives -1 if negative, else 0
}

// root is [fixed.Sqrt] for the square of any distance in the arena.
func (r *sqrtTable) root(n int64) fixed.Num {
	if n < shortSquares {
		return r.shortRoot(n)
	}
	return r.longRoot(n)
}

// limit is [fixed.Vec.Limit] for a length of at most maxStride.
func (r *sqrtTable) limit(v fixed.Vec, length fixed.Num) fixed.Vec {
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

// ratio is one short length divided by another, with inverseBits of fraction.
type ratio int64

func (r *sqrtTable) ratio(mul, div fixed.Num) ratio { return ratio(int64(mul) * r.inverse[div]) }

// of multiplies a short length by the ratio, exactly as [fixed.Num.MulDiv] would.
func (q ratio) of(a fixed.Num) fixed.Num {
	p := int64(a) * int64(q)
	return fixed.Num(p>>inverseBits - p>>63) // adding 1 to a negative product rounds it toward zero
}

// along scales a vector by the ratio.
func (q ratio) along(v fixed.Vec) fixed.Vec { return fixed.Vec{X: q.of(v.X), Y: q.of(v.Y)} }
