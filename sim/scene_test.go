package sim_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

func load[T pack.Pack | pack.Map](t testing.TB, path string, parse func([]byte) (*T, error)) *T {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func rulesOf(t testing.TB, p *pack.Pack, mode string, m *pack.Map) *sim.Rules {
	t.Helper()
	found, err := p.Mode(mode)
	if err != nil {
		t.Fatal(err)
	}
	return p.Rules(found, m)
}

var evenLevels = [2]int32{pack.DefaultLevel, pack.DefaultLevel}

// scene is a match on the frozen pack, told from the seat called "us". Every
// position is in tiles in our frame, whichever side it is about.
type scene struct {
	*testing.T
	pack     *pack.Pack
	sim      *sim.Sim
	st       *sim.State
	us, them sim.Seat
	events   []sim.Event
}

// story runs a scenario from both seats.
func story(t *testing.T, name string, tell func(s *scene)) {
	for us := range sim.Seat(2) {
		t.Run(fmt.Sprintf("%s/seat %d", name, us), func(t *testing.T) {
			s := &scene{T: t, pack: load(t, "testdata/frozen.toml", pack.Parse), us: us, them: us.Other()}
			s.start("standard")
			tell(s)
		})
	}
}

func (s *scene) start(mode string) {
	rules := rulesOf(s, s.pack, mode, load(s, "testdata/frozen-map.toml", pack.ParseMap))
	s.sim, s.st = sim.New(rules), sim.NewState(rules, sim.NewSetup(1, evenLevels))
}

// disarm keeps the towers out of a fight.
func (s *scene) disarm() {
	for seat := range s.st.Sides {
		for i := range sim.Towers {
			s.st.Sides[seat].Buildings[i].Stun = 1 << 20
		}
	}
}

func at(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.Num(x * 1024), Y: fixed.Num(y * 1024)} }

func tilesOf(n fixed.Num) float64 { return float64(n) / 1024 }

func (s *scene) card(id string) sim.Card {
	return sim.Card{Kind: sim.KindID(slices.IndexFunc(s.pack.Kinds, func(i pack.Info) bool { return i.ID == id }))}
}

func (s *scene) frame(seat sim.Seat, pos fixed.Vec) fixed.Vec {
	if seat == s.us {
		return pos
	}
	return sim.Flip(pos)
}

// actor follows one body through a scene.
type actor struct {
	s    *scene
	seat sim.Seat
	id   sim.ID
}

// put places a card, and returns its last body exactly where it was asked for.
func (s *scene) put(seat sim.Seat, id string, x, y float64) actor {
	side, pos := &s.st.Sides[seat], s.frame(seat, at(x, y))
	s.sim.Put(s.st, seat, s.card(id), pos)
	var newest sim.ID
	for _, b := range slices.Concat(side.UsedUnits(), side.UsedBuildings()) {
		newest = max(newest, b.ID)
	}
	if s.pack.Content.Kinds[s.card(id).Kind].Count == 1 {
		side.Body(newest).Pos = pos
	}
	return actor{s, seat, newest}
}

// tower returns the keep or tower of a seat that is nearest to a height in our frame.
func (s *scene) tower(seat sim.Seat, y float64) actor {
	for _, b := range s.st.Sides[seat].Buildings[:sim.Towers] {
		if (s.frame(seat, b.Pos).Y - at(0, y).Y).Abs() < fixed.One {
			return actor{s, seat, b.ID}
		}
	}
	s.Fatalf("no tower at height %v", y)
	return actor{}
}

const upper, keep, lower = 3.5, 9, 14.5

func (a actor) alive() bool { return a.s.st.Sides[a.seat].Body(a.id) != nil }
func (a actor) dead() bool  { return !a.alive() }

func (a actor) body() *sim.Body {
	a.s.Helper()
	if a.dead() {
		a.s.Fatalf("tick %d: the body is dead", a.s.st.Tick)
	}
	return a.s.st.Sides[a.seat].Body(a.id)
}

func (a actor) x() float64    { return tilesOf(a.s.frame(a.seat, a.body().Pos).X) }
func (a actor) y() float64    { return tilesOf(a.s.frame(a.seat, a.body().Pos).Y) }
func (a actor) lost() float64 { return tilesOf(a.body().MaxHealth - a.body().Health) }
func (a actor) hurt() bool    { return a.lost() > 0 }

func (a actor) fights(b actor) bool {
	return a.body().Target == b.id && a.body().Flags&sim.Engaged != 0
}

func (s *scene) step(turn sim.Turn) { s.events = append(s.events, s.sim.Step(s.st, turn)...) }

func (s *scene) run(ticks int) {
	for range ticks {
		s.step(sim.Turn{})
	}
}

// within runs until something holds, which must be within a number of ticks.
func (s *scene) within(ticks int, what string, holds func() bool) (took int) {
	s.Helper()
	for ; !holds(); took++ {
		if took == ticks {
			s.Fatalf("not within %d ticks: %s", ticks, what)
		}
		s.run(1)
	}
	return took
}

func (s *scene) expect(holds bool, what string) {
	s.Helper()
	if !holds {
		s.Errorf("tick %d: expected that %s", s.st.Tick, what)
	}
}

func (s *scene) units(seat sim.Seat) (n int) {
	for _, b := range s.st.Sides[seat].UsedUnits() {
		if b.ID != 0 {
			n++
		}
	}
	return n
}

// blows returns the damage of each hit that a kind has dealt so far.
func (s *scene) blows(id string) (amounts []float64) {
	for _, e := range s.events {
		if e.Type == sim.Hit && e.Kind == s.card(id).Kind {
			amounts = append(amounts, tilesOf(e.Amount))
		}
	}
	return amounts
}

// fell brings towers down on one tick.
func (s *scene) fell(towers ...actor) {
	for _, t := range towers {
		t.body().Health = 1
		s.put(t.seat.Other(), "zap", t.x(), t.y())
	}
	s.run(1)
}

// play makes a real play of a card from the first place in our hand.
func (s *scene) play(id string, x, y float64) sim.Refusal {
	slot := s.st.Sides[s.us].Player.Order[0]
	s.st.Sides[s.us].Player.Deck[slot] = s.card(id)
	in := sim.Input{Tick: s.st.Tick, Seat: s.us, Slot: slot, X: int32(2 * x), Y: int32(2 * y)}
	first := len(s.events)
	s.step(sim.Turn{Inputs: []sim.Input{in}})
	return s.events[first].Why
}
