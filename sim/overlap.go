package sim

import "bridgehead/sim/fixed"

// line finds the units that overlap. It holds both crowds in seat 0's frame, in
// order of x, so that a unit's neighbours are a short run just after it.
//
// In a throng that run is long, so the arena is cut into bands, each so high
// that no unit reaches past the next, and these are laid end to end. There is
// then a second run to try, one band's length further on.
type line struct {
	discs  [2 * lineLength]disc // n of them, and then one that ends every run
	spare  [lineLength]disc
	pairs  [2 * lineLength]pair
	n      uint32
	widest fixed.Num
	next   uint32 // the first disc whose overlaps are not yet found
	below  uint32 // the first disc of the band below that can be near it
}

// disc is a unit on the line.
type disc struct {
	x, y fixed.Num
	shape
	mover mover
}

// pair is the indexes of two discs, in its upper and its lower half.
type pair uint32

const (
	lineLength = 2 * MaxUnits
	bandLength = 1 << 16
	throng     = 120 // up to so many units are quicker to search as one band
)

// to returns the way to a disc nearby, in whichever band that is.
func (d *disc) to(other *disc) fixed.Vec {
	return fixed.Vec{X: fixed.Num(int16(other.x - d.x)), Y: other.y - d.y}
}

// lineUp merges both crowds, leaving out what nothing can bump into.
func (l *line) lineUp(crowds *[2]crowd) {
	left, right := crowds[0].spots, crowds[1].spots // the second runs the other way
	n, i := uint32(0), 0
	for j := len(right) - 1; ; j-- {
		x := fixed.Num(bandLength)
		if j >= 0 {
			x = Flip(right[j].pos).X
		}
		for ; i < len(left) && left[i].pos.X <= x; i++ {
			if p := &left[i]; p.mass() != 0 {
				l.discs[n%lineLength] = disc{p.pos.X, p.pos.Y, p.shape, moverOf(0, p.id)}
				n++
			}
		}
		if j < 0 {
			break
		}
		if p := &right[j]; p.mass() != 0 {
			l.discs[n%lineLength] = disc{x, Flip(p.pos).Y, p.shape, moverOf(1, p.id)}
			n++
		}
	}
	l.n, l.widest = n, max(crowds[0].widest, crowds[1].widest)
	l.discs[n].x = 1 << 30
}

// band sorts the discs into bands, keeping their order within each.
func (l *line) band(r *ruler) {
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
// Each is tried against the run that lies offset further along the line.
func (l *line) overlaps(offset fixed.Num) []pair {
	const ring = 2 * lineLength // indexes are taken modulo this, which spares their bounds checks
	found := uint32(0)
	for ; l.next < l.n && found <= lineLength; l.next++ {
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
			// Noted in any case and kept by a sign: in a crowd, a branch here is a coin toss.
			l.pairs[found%ring] = p
			found += uint32(dx*dx+dy*dy-radii*radii) >> 31
		}
	}
	return l.pairs[:found]
}
