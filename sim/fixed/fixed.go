// Package fixed is the arithmetic of the simulation: numbers in 1/1024ths,
// vectors of them, and an integer square root. It never uses floats.
//
// Every operation rounds toward zero, so negating the arguments negates the
// result exactly. Rounding toward minus infinity would make one seat walk
// faster than the other.
package fixed

import (
	"math"
	"math/bits"
)

// Num is a distance in tiles, or an amount of hit points, in 1/1024ths.
type Num int32

// One is one tile, or one hit point.
const One Num = 1024

// Saturate stores a wide result, stopping at the same magnitude on both sides.
func Saturate(v int64) Num {
	return Num(max(-math.MaxInt32, min(v, math.MaxInt32)))
}

// Add returns a+b, saturated.
func (a Num) Add(b Num) Num { return Saturate(int64(a) + int64(b)) }

// MulDiv returns a×mul÷div, saturated.
func (a Num) MulDiv(mul, div int32) Num {
	return Saturate(int64(a) * int64(mul) / int64(div))
}

// Percent returns p percent of a, saturated.
func (a Num) Percent(p int32) Num { return a.MulDiv(p, 100) }

// Abs returns the magnitude of a.
func (a Num) Abs() Num { return max(a, -a) }

// Squared returns a×a, for comparing with [Vec.LenSquared].
func (a Num) Squared() int64 { return int64(a) * int64(a) }

// Ceil returns a non-negative a in whole units, so that a sliver counts as one.
func (a Num) Ceil() int { return int((int64(a) + int64(One) - 1) / int64(One)) }

// Sqrt returns the largest r with r×r ≤ n, saturated, and 0 for a negative n.
func Sqrt(n int64) Num {
	if n <= 0 {
		return 0
	}
	if n > math.MaxUint32 {
		return wideSqrt(uint64(n))
	}
	// Every distance in the arena comes here. Scale n into [2³⁰, 2³²), where a
	// parabola is within 1% of the root; one Newton step then lands on the
	// root or just above it.
	shift := uint(bits.LeadingZeros32(uint32(n))) &^ 1
	m := uint32(n) << shift
	t := m >> 17
	guess := 17010 + t*4215>>11 - (t*t>>15)*2384>>12
	r := int64((guess + m/guess) >> 1 >> (shift / 2))
	for r*r > n {
		r--
	}
	return Num(r)
}

func wideSqrt(n uint64) Num {
	r := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (r + n/r) / 2
		if next >= r {
			return Saturate(int64(r))
		}
		r = next
	}
}
