package match

import (
	"slices"

	"bridgehead/sim"
)

// maxQueuedEvents bounds the events kept for a window that has stopped looking.
const maxQueuedEvents = 8192

// stage makes the picture. When the confirmed match is behind the clock, it
// steps a copy ahead on the guess that the peer has played nothing. The copy
// is thrown away each time, so nothing here can reach a hash or a file.
type stage struct {
	before    sim.State // the confirmed State one tick back
	prev, now sim.State // the picture
	made      [3]int    // the confirmed tick, picture tick and own plays that it was made from
	version   int

	seat   sim.Seat
	shown  sim.Tick // events up to this tick have been given out
	once   map[onceKey]bool
	events []sim.Event
	turn   sim.Turn
}

// onceKey names something that can happen to a body only once.
type onceKey struct {
	what sim.EventType
	seat sim.Seat
	body sim.ID
}

func newStage(st *sim.State, seat sim.Seat) *stage {
	s := &stage{seat: seat}
	s.jump(st)
	return s
}

// jump forgets the past, for a match that has moved to another tick at a stroke.
func (s *stage) jump(st *sim.State) {
	s.before, s.shown, s.made, s.once, s.events = *st, st.Tick, [3]int{-1}, map[onceKey]bool{}, s.events[:0]
}

// decisive reports whether an event is too weighty to show on a guess.
func decisive(e sim.Event) bool { return e.Type == sim.Ended || e.Type == sim.Died && e.Body.IsTower() }

// confirm gives out the events of a confirmed tick. If that tick has been shown
// on a guess, it gives only those that the guess could not have had.
func (s *stage) confirm(tick sim.Tick, turn sim.Turn, events []sim.Event) {
	surprise := slices.ContainsFunc(turn.Inputs, func(in sim.Input) bool { return in.Seat != s.seat })
	for _, e := range events {
		theirPlay := surprise && e.Seat != s.seat && (e.Type == sim.Played || e.Type == sim.Refused || e.Type == sim.Spawned)
		if tick > s.shown || theirPlay || decisive(e) {
			s.give(e)
		}
	}
	s.shown = max(s.shown, tick)
}

func (s *stage) give(e sim.Event) {
	if e.Type == sim.Spawned || e.Type == sim.Died || e.Type == sim.ShieldBroke || e.Type == sim.Woke {
		key := onceKey{e.Type, e.Seat, e.Body}
		if s.once[key] {
			return
		}
		s.once[key] = true
	}
	if len(s.events) < maxQueuedEvents {
		s.events = append(s.events, e)
	}
}

// compose brings the picture to a tick, given this seat's plays that have not yet run.
func (s *stage) compose(t *table, tick sim.Tick, own []sim.Input) {
	tick = max(tick, t.st.Tick)
	if made := [3]int{int(t.st.Tick), int(tick), len(own)}; made != s.made {
		s.made = made
	} else {
		return
	}
	s.prev, s.now = s.before, *t.st
	for s.now.Tick < tick && !s.now.Over() {
		s.turn.Reset()
		for _, in := range own {
			if in.Tick == s.now.Tick {
				s.turn.Add(&s.now, in, &t.decks[in.Seat])
			}
		}
		s.prev = s.now
		for _, e := range t.sim.Step(&s.now, s.turn) {
			if s.now.Tick > s.shown && !decisive(e) {
				s.give(e)
			}
		}
		s.shown = max(s.shown, s.now.Tick)
	}
	s.version++
}
