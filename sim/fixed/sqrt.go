package fixed

import "math/bits"

// Sqrt returns the largest r with r×r ≤ n, saturated, and 0 for a negative n.
func Sqrt(n int64) Num {
	if n <= 0 {
		return 0
	}
	// Newton's method, falling from a first guess that is never too low.
	half := bits.Len64(uint64(n)) / 2
	r := (1<<half+n>>half)/2 + 1
	for next := (r + n/r) / 2; next < r; next = (r + n/r) / 2 {
		r = next
	}
	return Saturate(r)
}
