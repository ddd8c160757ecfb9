package sim_test

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

var matches = flag.Int("matches", 40, "random matches for each property")

// game is a match between two bots.
type game struct {
	sim     *sim.Sim
	st      *sim.State
	decks   [2]sim.Deck
	bots    [2]bot.Bot
	pending []sim.Input
	turn    sim.Turn
}

// randomGame draws a map, a mode, decks, traits, levels and bots from a seed.
// Swapped, it is the same match with the seats exchanged.
func randomGame(t testing.TB, p *pack.Pack, seed uint32, swapped bool) *game {
	dice, maps := sim.NewDice(seed, 99), pack.Maps()
	mode := []string{"standard", "rush", "standard", "standard", "standard", "standard", "horde"}[seed%7]
	rules := rulesOf(t, p, mode, maps[int(seed)%len(maps)].For(seed))
	g := &game{sim: sim.New(rules)}
	var setup sim.Setup
	for side := range sim.Seat(2) {
		seat := side
		if swapped {
			seat = side.Other()
		}
		g.decks[seat] = p.FillDeck(sim.Deck{}, &dice)
		for slot, card := range g.decks[seat] {
			if trait := dice.Intn(int32(len(p.Traits))); p.Content.Traits[trait].Fits(&p.Content.Kinds[card.Kind]) {
				g.decks[seat][slot].Trait = sim.TraitID(trait)
			}
		}
		setup.Dice[seat], setup.Levels[seat] = sim.NewDice(seed, uint32(side)), 1+dice.Intn(pack.MaxLevel)
		g.bots[seat] = bot.New([]bot.Level{bot.Random, bot.Normal}[seed/4%2], rules, bot.Dice(seed, side))
	}
	g.st = sim.NewState(rules, setup)
	return g
}

func (g *game) step() []sim.Event {
	for seat, b := range g.bots {
		if in, ok := b.Play(bot.View{State: g.st, Seat: sim.Seat(seat), Deck: &g.decks[seat], Delay: 4}); ok {
			g.pending = append(g.pending, in)
		}
	}
	g.turn.Reset()
	for ; len(g.pending) > 0 && g.pending[0].Tick == g.st.Tick; g.pending = g.pending[1:] {
		g.turn.Add(g.st, g.pending[0], &g.decks[g.pending[0].Seat])
	}
	return g.sim.Step(g.st, g.turn)
}

// expectMirrored plays a random match, up to a tick, with its seats both ways round.
func expectMirrored(t *testing.T, p *pack.Pack, seed uint32, limit sim.Tick, see func(sim.Event)) {
	g, mirror := randomGame(t, p, seed, false), randomGame(t, p, seed, true)
	for !g.st.Over() && g.st.Tick < limit {
		for _, e := range g.step() {
			see(e)
		}
		mirror.step()
		if g.st.Clock != mirror.st.Clock || g.st.Sides[0] != mirror.st.Sides[1] || g.st.Sides[1] != mirror.st.Sides[0] {
			mirror.st.Sides[0], mirror.st.Sides[1] = mirror.st.Sides[1], mirror.st.Sides[0]
			t.Fatalf("seed %d, tick %d: %v", seed, g.st.Tick, sim.Diff(g.st, mirror.st))
		}
	}
}

func TestSwappingSeatsGivesTheExactMirrorOnEveryTick(t *testing.T) {
	t.Parallel()
	p, played := pack.Standard(), map[sim.KindID]bool{}
	for seed := range uint32(*matches / 2) {
		expectMirrored(t, p, seed, 1<<20, func(e sim.Event) { played[e.Kind] = played[e.Kind] || e.Type == sim.Played })
	}
	for _, id := range p.Cards() {
		if !played[id] {
			t.Errorf("%s was never played", p.Kinds[id].ID)
		}
	}
}

func TestAMatchRepeatsWhateverTheScratchHeld(t *testing.T) {
	t.Parallel()
	for seed := range uint32(4) {
		first, second := randomGame(t, pack.Standard(), seed, false), randomGame(t, pack.Standard(), seed, false)
		other := randomGame(t, pack.Standard(), seed, true)
		other.sim = second.sim
		for !first.st.Over() || !second.st.Over() {
			first.step()
			other.step()
			second.step()
			if first.st.Hash() != second.st.Hash() {
				t.Fatalf("seed %d: %v", seed, sim.Diff(first.st, second.st))
			}
		}
	}
}

// watcher checks what must hold after every tick.
type watcher struct {
	*game
	before  sim.State
	events  []sim.Event // of the last tick
	spawned map[[2]int32]bool
	anchors [2][sim.MaxUnits]anchor
}

// anchor is where and when a unit was last seen to get somewhere or to have reason not to.
type anchor struct {
	id   sim.ID
	pos  fixed.Vec
	tick sim.Tick
}

func (w *watcher) check() error {
	w.before = *w.st
	w.events = w.step()
	for _, e := range w.events {
		if key := [2]int32{int32(e.Seat), int32(e.Body)}; e.Type == sim.Spawned {
			if w.spawned[key] || e.Body <= 0 {
				return fmt.Errorf("id %d was given twice", e.Body)
			}
			w.spawned[key] = true
		}
	}
	content := w.sim.Rules().Content
	for seat := range sim.Seat(2) {
		side := &w.st.Sides[seat]
		if e := side.Player.Energy; e < 0 || e > content.Units(content.Tuning.MaxEnergy) {
			return fmt.Errorf("energy is %d", e)
		}
		for i, b := range side.UsedUnits() {
			if b.ID == 0 && b != (sim.Body{}) {
				return fmt.Errorf("a free place holds %+v", b)
			}
			if problem := w.unit(seat, &b, &w.anchors[seat][i]); b.ID != 0 && problem != "" {
				return fmt.Errorf("seat %d's unit %s: %+v", seat, problem, b)
			}
		}
	}
	return nil
}

// building returns the building that a position of a seat is within a margin of, or nil.
func (w *watcher) building(st *sim.State, seat sim.Seat, pos fixed.Vec, margin fixed.Num) *sim.Body {
	for _, owner := range []sim.Seat{seat, seat.Other()} {
		for i, b := range st.Sides[owner].UsedBuildings() {
			if b.ID != 0 && b.Pos.Sub(pos).Len() < w.sim.Rules().Content.Kinds[b.Kind].Radius+margin {
				return &st.Sides[owner].Buildings[i]
			}
		}
		pos = sim.Flip(pos)
	}
	return nil
}

// builtOn reports whether the last tick put up a building within a margin of a position of a seat. It may have fallen at once.
func (w *watcher) builtOn(seat sim.Seat, pos fixed.Vec, margin fixed.Num) bool {
	return slices.ContainsFunc(w.events, func(e sim.Event) bool {
		if e.Seat != seat {
			e.Pos = sim.Flip(e.Pos)
		}
		k := &w.sim.Rules().Content.Kinds[e.Kind]
		return e.Type == sim.Spawned && k.Class == sim.Building && e.Pos.Sub(pos).Len() < k.Radius+margin
	})
}

func (w *watcher) unit(seat sim.Seat, b *sim.Body, a *anchor) string {
	rules := w.sim.Rules()
	k, was := &rules.Content.Kinds[b.Kind], w.before.Sides[seat].Body(b.ID)
	target := w.st.Sides[seat.Other()].Body(b.Target)
	onFoot := k.Layer == sim.Ground && b.Flags&sim.Leaping == 0
	switch {
	case b.Health <= 0 || b.Health > b.MaxHealth || b.Shield < 0 || b.Bark < 0 || b.Damage < 0:
		return "has overflowed"
	case onFoot && !rules.Arena.TileAt(b.Pos).Walkable():
		return "is off the ground"
	case onFoot && w.building(w.st, seat, b.Pos, 0) != nil:
		return "is inside a building"
	case target != nil && target.Flags&sim.Hidden != 0:
		return "aims at a hidden foe"
	case was == nil:
		return ""
	}

	allowed := b.Speed.Percent(max(100, k.Charge.SpeedPercent)).Percent(rules.Content.Tuning.HastePercent)
	if was.GlideTicks > 0 || b.Flags&sim.Leaping != 0 {
		allowed = max(was.Glide.Len(), b.Glide.Len())
	}
	// A building that appears on a unit, or under a leap, throws it clear.
	const rounding, skin = 12, fixed.One / 4
	evicted := w.builtOn(seat, was.Pos, skin) || w.building(w.st, seat, was.Pos, skin) != nil ||
		was.Flags&sim.Leaping != 0 && w.building(w.st, seat, b.Pos, skin+rounding) != nil
	if step := b.Pos.Sub(was.Pos).Len(); step > max(allowed, 4)+sim.MaxPush+rounding && !evicted {
		return fmt.Sprintf("took a step of %d from %v", step, was.Pos)
	}

	angling := k.Hook.Range > 0 && target != nil && target.Flags&sim.Hooked != 0
	if a.id != b.ID || k.Rooted || angling || b.Flags&sim.Engaged != 0 || b.Wait|b.Stun|b.GlideTicks != 0 || a.pos.Sub(b.Pos).Len() > fixed.One/3 {
		*a = anchor{b.ID, b.Pos, w.st.Tick}
	}
	if w.st.Tick-a.tick > 5*sim.TicksPerSecond {
		return "is stuck"
	}
	return ""
}

func watch(t *testing.T, p *pack.Pack, seed uint32, limit sim.Tick) {
	w := watcher{game: randomGame(t, p, seed, false), spawned: map[[2]int32]bool{}}
	for !w.st.Over() && w.st.Tick < limit {
		if err := w.check(); err != nil {
			t.Errorf("seed %d, tick %d: %v", seed, w.st.Tick, err)
			return
		}
	}
}

func TestPropertiesOfRandomMatches(t *testing.T) {
	t.Parallel()
	for seed := range uint32(*matches) {
		watch(t, pack.Standard(), seed, 1<<20)
	}
}

func TestNothingOverflowsAtTheLargestValues(t *testing.T) {
	t.Parallel()
	text := pack.Builtin("woodland", 2).Text
	for key, largest := range map[string]string{
		"health|damage|heal|shield|bark": "100000", "radius": "1.5", "mass": "100", "speed": "5", "range|sight": "20",
		"count": "50", "knockback|pull": "2", "width": "4", "jumps": "8", "copy_percent": "100", "ramp_percent": "5000", "tower_percent": "1000",
		"speed_percent": "400", "haste_percent": "300", "copies": "20", "times": "100",
	} {
		text = regexp.MustCompile(`\b(`+key+`) = [0-9.]+`).ReplaceAllString(text, "$1 = "+largest)
	}
	text = regexp.MustCompile(`((?:charge|dash|stealth) = .*damage_percent) = \d+`).ReplaceAllString(text, "$1 = 1000")
	text = regexp.MustCompile(`((?:dash|hook) = \{ range) = \d+`).ReplaceAllString(text, "$1 = 12")
	text = regexp.MustCompile(`levels = .*`).ReplaceAllString(text, "levels = [400, 400, 400, 400, 400, 400, 400, 400, 400, 400]")
	text = regexp.MustCompile(`(?s)\[traits.*?\[cards`).ReplaceAllString(text, "[traits.most]\nhealth=100\npower=100\nspeed=100\nreach=100\nshield=100\nbark=100\nhaste=-75\n[cards")
	text = regexp.MustCompile(`"([a-z-]+):[a-z-]+"`).ReplaceAllString(text, `"$1"`) // the ready decks name traits that are now gone
	p, err := pack.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint32(8) {
		watch(t, p, seed, 400)
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	g := randomGame(t, pack.Standard(), 6, false)
	start := *g.st
	var turns []sim.Turn
	for !g.st.Over() {
		g.step()
		turns = append(turns, sim.Turn{Inputs: slices.Clone(g.turn.Inputs), Openings: slices.Clone(g.turn.Openings)})
	}
	if n := testing.AllocsPerRun(1, func() {
		*g.st = start
		for _, turn := range turns {
			g.sim.Step(g.st, turn)
		}
	}); n != 0 {
		t.Errorf("a horde match allocated %v times", n)
	}
}
