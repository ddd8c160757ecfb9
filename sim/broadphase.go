package sim

import "bridgehead/sim/fixed"

// broadPhase finds the units that overlap. It holds both seats' units in seat 0's frame, in
// order of x, so that a unit's neighbours are a short run just after it.
//
// With many units that run is long, so the arena is cut into horizontal bands, each
// high enough that no unit reaches beyond the next. Adding bandLength to x for each
// band keeps them all in one sorted list. A unit's neighbours are then in two runs:
// just after it, and bandLength further on.
type broadPhase struct {
	discs  [2 * maxDiscs]disc // n of them, and then one that ends every run
	spare  [maxDiscs]disc
	pairs  [2 * maxDiscs]pair
	n      uint32
	widest fixed.Num
	next   uint32 // the first disc whose overlaps are not yet found
	below  uint32 // the first disc of the band below that can be near it
}

// disc is a unit in the sorted list.
type disc struct {
	x, y fixed.Num
	shape
	unitRef unitRef
}

// pair is the indexes of two discs, in its upper and its lower half.
type pair uint32

const (
	maxDiscs    = 2 * MaxUnits
	bandLength  = 1 << 16
	maxUnbanded = 120 // up to so many units are quicker to search as one band
)

// to returns the way to a disc nearby, in whichever band that is.
func (d *disc) to(other *disc) fixed.Vec {
	return fixed.Vec{X: fixed.Num(int16(other.x - d.x)), Y: other.y - d.y}
}

// merge merges both seats' units, leaving out what nothing can bump into.
func (l *broadPhase) merge(indexes *[2]unitIndex) {
	left, right := indexes[0].spots, indexes[1].spots // the second runs the other way
	n, i := uint32(0), 0
	for j := len(right) - 1; ; j-- {
		x := fixed.Num(bandLength)
		if j >= 0 {
			x = Flip(right[j].pos).X
		}
		for ; i < len(left) && left[i].pos.X <= x; i++ {
			if p := &left[i]; p.mass() != 0 {
				l.discs[n%maxDiscs] = disc{p.pos.X, p.pos.Y, p.shape, refOf(0, p.id)}
				n++
			}
		}
		if j < 0 {
			break
		}
		if p := &right[j]; p.mass() != 0 {
			l.discs[n%maxDiscs] = disc{x, Flip(p.pos).Y, p.shape, refOf(1, p.id)}
			n++
		}
	}
	l.n, l.widest = n, max(indexes[0].widest, indexes[1].widest)
	l.discs[n].x = 1 << 30
}

// band sorts the discs into bands, keeping their order within each.
func (l *broadPhase) band(r *sqrtTable) {
	var starts [Height + 1]uint32
	perHeight := r.ratio(1, max(2*l.widest, fixed.One))
	discs := l.spare[:copy(l.spare[:], l.discs[:l.n])]
	for i := range discs {
		band := perHeight.of(discs[i].y)
		discs[i].x += band * bandLength
		starts[band+1]++
	}
	for i := range Height {
		starts[i+1] += starts[i]
	}
	for i := range discs {
		at := &starts[uint32(discs[i].x)/bandLength]
		l.discs[*at] = discs[i]
		*at++
	}
}

// overlaps returns the next batch of discs that overlap, whatever their layers.
// Each is tried against the run that lies offset further along the list.
func (l *broadPhase) overlaps(offset fixed.Num) []pair {
	const ring = 2 * maxDiscs // indexes are taken modulo this, which spares their bounds checks
	found := uint32(0)
	for ; l.next < l.n && found <= maxDiscs; l.next++ {
		a, first := &l.discs[l.next%ring], l.next+1
		x, y, shape := a.x+offset, a.y, a.shape
		if offset != 0 {
			first = l.below
			for start := x - 2*l.widest; l.discs[first%ring].x <= start; {
				first++
			}
			l.below = first
		}
		for p, end := pair(l.next<<16|first), x+shape.radius()+l.widest; l.discs[p%ring].x < end; p++ {
			b := &l.discs[p%ring]
			dx, dy, radii := b.x-x, b.y-y, (b.shape + shape).radius()
			// Every pair is written, and found advances only if the discs overlap, which
			// is when this difference is negative. A branch would be mispredicted often.
			l.pairs[found%ring] = p
			found += uint32(dx*dx+dy*dy-radii*radii) >> 31
		}
	}
	return l.pairs[:found]
}
