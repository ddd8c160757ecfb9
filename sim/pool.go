package sim

// record is a member of a pool. The zero value is a free place.
type record[T Body | Shot | Effect] interface {
	*T
	free() bool
}

func (b *Body) free() bool   { return b.ID == 0 }
func (s *Shot) free() bool   { return s.ID == 0 }
func (e *Effect) free() bool { return e.ID == 0 }

// vacancy returns the lowest free index of a pool at or after first, or -1.
// A seat that has used up its serials has no room anywhere.
func vacancy[T Body | Shot | Effect, P record[T]](p *Player, pool []T, first int) int {
	if p.Serial == maxSerial {
		return -1
	}
	for i := first; i < len(pool); i++ {
		if P(&pool[i]).free() {
			return i
		}
	}
	return -1
}

// shrink lowers a pool's top past the free records at its end, down to floor.
func shrink[T Body | Shot | Effect, P record[T]](pool []T, top *int32, floor int32) {
	for *top > floor && P(&pool[*top-1]).free() {
		*top--
	}
}

func (p *Player) newID(place int) ID {
	p.Serial++
	return ID(p.Serial<<placeBits | int32(place))
}

// hasRoom reports whether a play of the class would put anything in the arena.
func (s *Side) hasRoom(class Class) bool {
	switch class {
	case Building:
		return vacancy(&s.Player, s.Buildings[:], Towers) >= 0
	case Spell:
		return vacancy(&s.Player, s.Effects[:], 0) >= 0
	default:
		return vacancy(&s.Player, s.Units[:], 0) >= 0
	}
}

// put stores a record in the lowest free place at or after first and raises
// the pool's top over it. It returns the index, or -1 if the pool is full.
func put[T Body | Shot | Effect, P record[T]](p *Player, pool []T, top *int32, first int, rec *T) int {
	i := vacancy[T, P](p, pool, first)
	if i >= 0 {
		pool[i] = *rec
		*top = max(*top, int32(i)+1)
	}
	return i
}
