package fixed

// Vec is a position or a displacement. X grows to the right and Y downward.
type Vec struct{ X, Y Num }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v−w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns v after a half turn.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Times returns v×n, which must fit.
func (v Vec) Times(n Num) Vec { return Vec{v.X * n, v.Y * n} }

// Right returns v after a quarter turn toward the right hand of someone facing along v.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

// Dot is positive when v and w point the same way.
func (v Vec) Dot(w Vec) int64 { return int64(v.X)*int64(w.X) + int64(v.Y)*int64(w.Y) }

// Cross is positive when w points to the right of v.
func (v Vec) Cross(w Vec) int64 { return int64(v.X)*int64(w.Y) - int64(v.Y)*int64(w.X) }

// LenSquared returns the exact square of v's length.
func (v Vec) LenSquared() int64 { return v.Dot(v) }

// Len returns v's length.
func (v Vec) Len() Num { return Sqrt(v.LenSquared()) }

// Scale returns v×mul÷div, saturated.
func (v Vec) Scale(mul, div Num) Vec {
	return Vec{v.X.MulDiv(int32(mul), int32(div)), v.Y.MulDiv(int32(mul), int32(div))}
}

// WithLen returns a vector along v of the given length. Zero stays zero.
func (v Vec) WithLen(length Num) Vec {
	if v == (Vec{}) {
		return v
	}
	return v.Scale(length, v.Len())
}

// Limit returns v, shortened to the given length if it is longer.
func (v Vec) Limit(length Num) Vec {
	if n := v.LenSquared(); n > length.Squared() {
		// Being shortened, it cannot overflow.
		mul, div := int64(length), int64(Sqrt(n))
		return Vec{Num(int64(v.X) * mul / div), Num(int64(v.Y) * mul / div)}
	}
	return v
}
