package match

import (
	"crypto/ed25519"
	"reflect"
	"strings"
	"testing"
	"time"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

func termsFor(t testing.TB, mode string, speed int) Terms {
	t.Helper()
	terms := Terms{Pack: pack.Standard(), Map: pack.Maps()[0], Levels: [2]int32{5, 5}, Speed: speed}
	var err error
	if terms.Mode, err = terms.Pack.Mode(mode); err != nil {
		t.Fatal(err)
	}
	return terms
}

// shortTerms is a match of some seconds on a custom pack.
func shortTerms(t testing.TB, seconds string, speed int) Terms {
	t.Helper()
	terms := termsFor(t, "rush", speed)
	var err error
	if terms.Pack, err = pack.Parse([]byte(strings.Replace(terms.Pack.Text, "length = 60", "length = "+seconds, 1))); err != nil {
		t.Fatal(err)
	}
	terms.Mode, _ = terms.Pack.Mode("rush")
	return terms
}

func botPlayer(name string) Player {
	_, key, _ := ed25519.GenerateKey(nil)
	return Player{Key: key, Name: name, Bot: bot.Normal, Deck: func(p *pack.Pack) (sim.Deck, error) { return p.Decks[len(name)%len(p.Decks)].Cards, nil }}
}

func headless(t testing.TB) Options {
	return Options{Home: &profile.Home{Dir: t.TempDir()}, Headless: true}
}

// closing makes sure that a session is over before its folder is removed.
func closing(t testing.TB, s *Session) {
	t.Cleanup(func() {
		s.Quit()
		<-s.Done()
	})
}

func host(t testing.TB, doors Doors, terms Terms, player Player, opts Options) *Peer {
	t.Helper()
	p, err := Host("127.0.0.1:0", doors, terms, player, opts)
	if err != nil {
		t.Fatal(err)
	}
	closing(t, p.Session)
	return p
}

func join(t testing.TB, target string, player Player, opts Options) *Peer {
	p := Join(target, player, opts)
	closing(t, p.Session)
	return p
}

func (s *Session) end() Status { return s.Wait(func(Status) bool { return false }) }

func (s *Session) in(phase Phase) Status {
	return s.Wait(func(s Status) bool { return s.Phase == phase })
}

func (s *Session) at(clock time.Duration) Status {
	return s.Wait(func(s Status) bool { return s.Phase == Playing && s.clock >= clock })
}

func (s *Session) final(round int) Status {
	return s.Wait(func(s Status) bool { return s.Round == round && s.Result != nil && s.Result.Final })
}

// expectAgreed checks that all sides have one signed result, which each one's file bears out.
func expectAgreed(t testing.TB, sides ...Status) {
	t.Helper()
	for i, s := range sides {
		r := s.Result
		if r == nil || !r.Signed || r.Hash != sides[0].Result.Hash || !reflect.DeepEqual(r.Result, sides[0].Result.Result) {
			t.Fatalf("side %d ended with %+v and the error %v", i, r, s.Err)
		}
		if s.Phase != Closed || r.Path == "" {
			continue
		}
		doc, err := replay.Open(r.Path)
		if err != nil {
			t.Fatal(err)
		}
		if v := doc.Verify(); !v.Signed || v.Hash != r.Hash || v.Score != r.Score {
			t.Errorf("side %d's replay verifies as %+v", i, v)
		}
	}
}

func expectError(t testing.TB, s Status, want string) {
	t.Helper()
	if s.Err == nil || !strings.Contains(s.Err.Error(), want) {
		t.Errorf("got the error %v, want %q", s.Err, want)
	}
}

// botMatch is an offline match between two bots on one of the ready decks.
func botMatch(terms Terms, seed uint32, levels [2]bot.Level) Offline {
	o := Offline{Setup: terms.Setup(seed, [2]string{"Ash", "Birch"})}
	for seat := range sim.Seat(2) {
		o.Decks[seat] = terms.Pack.Decks[int(seed)%len(terms.Pack.Decks)].Cards
		o.Bots[seat] = NewBot(levels[seat], &o.Setup, seat)
	}
	return o
}
