package model

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

// blowsToKill has one body beat another, which stands still, in the simulation. It returns 0 if that one outlives it.
func blowsToKill(t *testing.T, s *Sandbox, attacker, victim sim.Card) (blows int) {
	s.Reset()
	for seat, card := range [2]sim.Card{attacker, victim} {
		put(t, s, sim.Seat(seat), s.setup.Pack.CardID(card), 11+10*int32(seat), 9)
		side := &s.now.Sides[seat]
		clear(side.Units[1:])
		for i := range sim.Towers {
			side.Buildings[i].Wait = SandboxTicks
		}
	}
	own, other := &s.now.Sides[0].Units[0], &s.now.Sides[1].Units[0]
	other.Pos, other.Wait, other.Flags = sim.Flip(own.Pos.Add(fixed.Vec{X: fixed.One})), SandboxTicks, 0
	for range 60 * sim.TicksPerSecond {
		for _, e := range s.run() {
			if e.Type == sim.Hit && e.Kind == attacker.Kind {
				blows++
			}
		}
		if other.ID == 0 {
			return blows
		}
	}
	return 0
}

func TestHitsAgreeWithTheSimulation(t *testing.T) {
	s := newTestSandbox()
	for _, attacker := range []string{"badger", "fox:fierce", "owl", "hedgehog", "tortoise"} {
		for _, victim := range []string{"mice", "bats", "badger", "badger:barkclad", "hare:sturdy", "boar"} {
			a, v := standardCard(t, attacker), standardCard(t, victim)
			if said, taken := Hits(pack.Standard(), a, v, 5), blowsToKill(t, s, a, v); said != taken {
				t.Errorf("%s on %s: the table says %d hits, and it takes %d", attacker, victim, said, taken)
			}
		}
	}
}

func TestHitsFollowARampAndSpareTowersFromSpells(t *testing.T) {
	s, cards := newTestSandbox(), pack.Standard()
	put(t, s, 0, "lens", 11, 9)
	put(t, s, 1, "bear", 21, 9)
	s.now.Sides[0].Buildings[1].Wait, s.now.Sides[0].Buildings[2].Wait = SandboxTicks, SandboxTicks
	bear := &s.now.Sides[1].Units[0]
	bear.Pos.X, bear.Wait = 18*fixed.One, SandboxTicks
	s.Advance(25)
	taken := len(slices.DeleteFunc(s.events, func(e sim.Event) bool { return e.Type != sim.Hit }))
	if said := Hits(cards, standardCard(t, "lens"), standardCard(t, "bear"), 5); said != taken || bear.ID != 0 {
		t.Errorf("the table says %d hits of the lens, and it takes %d", said, taken)
	}
	boulder, tower := standardCard(t, "boulder"), sim.Card{Kind: cards.Content.Tower}
	if whole := int(cards.Content.Fold(tower, 5).Health / cards.Content.Fold(boulder, 5).Damage); Hits(cards, boulder, tower, 5) <= whole+1 {
		t.Error("a tower takes a spell's whole damage")
	}
}

func TestNumbersShowWhatATraitChanges(t *testing.T) {
	cards := pack.Standard()
	changed := func(name string) (names []string) {
		for _, n := range Numbers(cards, standardCard(t, name), 5) {
			if n.Before != "" {
				names = append(names, n.Name)
			}
		}
		return names
	}
	if plain, frenzied := changed("fox"), changed("fox:frenzied"); plain != nil || !slices.Contains(frenzied, "Damage a second") || slices.Contains(frenzied, "Range") {
		t.Errorf("with no trait %v change, and when frenzied %v", plain, frenzied)
	}
	if got := Summoned(cards, standardCard(t, "hive").Kind); len(got) != 1 || cards.Kinds[got[0]].ID != "bee" {
		t.Errorf("the hive summons %v", got)
	}
}

func TestDamageASecondAgreesWithTheSimulation(t *testing.T) {
	const seconds = 100
	s, card := newTestSandbox(), standardCard(t, "fox:frenzied")
	put(t, s, 0, "fox:frenzied", 11, 9)
	put(t, s, 1, "bear", 21, 9)
	s.now.Sides[0].Buildings[1].Wait, s.now.Sides[0].Buildings[2].Wait = SandboxTicks, SandboxTicks
	bear := &s.now.Sides[1].Units[0]
	bear.Pos.X, bear.Wait, bear.Health = 19*fixed.One, SandboxTicks, 100_000*fixed.One
	s.Advance(seconds)
	dealt := float64(100_000-bear.Health.Ceil()) / seconds
	numbers := Numbers(pack.Standard(), card, 5)
	said, _ := strconv.ParseFloat(numbers[slices.IndexFunc(numbers, func(n Number) bool { return n.Name == "Damage a second" })].Value, 64)
	if math.Abs(said-dealt) > 0.03*said {
		t.Errorf("the table says %v a second, and the fox deals %v", said, dealt)
	}
}

func TestADeckTestTellsADeckThatCannotWin(t *testing.T) {
	cards := *pack.Standard()
	cards.Decks = []pack.Deck{cards.Decks[0], cards.Decks[2]} // the heavy push and the fliers, which its buildings cannot hold
	var harmless sim.Deck
	for slot, name := range []string{"fence", "pond", "rain", "mill", "snare", "whirlwind", "turret", "lens"} {
		harmless[slot] = standardCard(t, name)
	}
	tasks := new(Tasks)
	test := TestDeck(&cards, harmless, 2, tasks)
	for test.Progress() < 1 {
		time.Sleep(time.Millisecond)
		tasks.Deliver()
	}
	if test.Records[0] != (Record{Losses: 2}) || test.Total() != (Record{Losses: 4}) {
		t.Errorf("it has the records %+v", test.Records)
	}
}
