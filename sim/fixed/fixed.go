// Package fixed is the arithmetic of the simulation: numbers in 1/1024ths,
// vectors of them, and an integer square root. It never uses floats.
//
// Every operation rounds toward zero, so negating the arguments negates the
// result exactly. Rounding toward minus infinity would make one seat walk
// faster than the other.
package fixed

import "math"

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
