package scene

// either returns the first value if the condition holds, and the second if not.
func either[T comparable](condition bool, first, second T) T {
	if condition {
		return first
	}
	return second
}
