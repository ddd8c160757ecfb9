package lockstep_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// This file is a program written against the release, and the transcript is what
// the release printed for it. Neither may change.

// scriptedPlayer plays the first card of its hand every 25 ticks.
type scriptedPlayer struct {
	key  ed25519.PrivateKey
	deck sim.Deck
	peer *lockstep.Peer
	st   *sim.State
}

// scriptedMatch is two players on a link that takes 30 ms and loses one datagram in ten.
type scriptedMatch struct {
	t          *testing.T
	rules      *sim.Rules
	players    [2]*scriptedPlayer
	now        time.Duration
	arriving   map[time.Duration][]func()
	loss       *rand.PCG
	transcript strings.Builder
}

func newScriptedMatch(t *testing.T) *scriptedMatch {
	p := pack.Builtin("woodland", 1)
	mode, _ := p.Mode("rush")
	mode.Rules.Ticks = 200
	arena, _ := pack.BuiltinMap("crossing")
	s := &scriptedMatch{t: t, rules: p.Rules(mode, arena), arriving: map[time.Duration][]func(){}, loss: rand.NewPCG(1, 2)}
	s.rules.Version = 1
	for party := range s.players {
		key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(party + 1)}, ed25519.SeedSize))
		s.players[party] = &scriptedPlayer{key: key, deck: p.Decks[party].Cards}
	}
	names := [2]string{"Ash", "Björk"}
	for party, player := range s.players {
		player.peer = lockstep.NewPeer(lockstep.Config{
			Party: party, Key: player.key, Name: names[party],
			PeerKey: proof.KeyOf(s.players[1-party].key), PeerName: names[1-party],
			Random: rand.NewChaCha8([32]byte{byte(party)}),
		}, 0)
		s.note("hello", lockstep.Hello{Name: names[party], Secret: proof.Salt{7}}.Encode())
	}
	s.players[proof.Host].peer.Offer(lockstep.Offer{
		Pack: lockstep.Content{ID: p.ID, Version: 1, Digest: proof.Digest(p.Digest)},
		Map:  lockstep.Content{ID: arena.ID, Digest: proof.Digest(arena.Digest)},
		Mode: "rush", Levels: [2]int32{5, 5}, Speed: 1,
	})
	return s
}

func (s *scriptedMatch) note(what string, data []byte) {
	fmt.Fprintf(&s.transcript, "%d %s %x\n", s.now.Milliseconds(), what, data)
}

func (s *scriptedMatch) must(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scriptedMatch) work(party int) {
	p := s.players[party]
	if status := p.peer.Status(); status.Open && !status.Ready {
		s.must(p.peer.Ready(p.deck, s.rules.Content))
	}
	if m := p.peer.Match(); m != nil {
		s.simulate(p, m)
	}
	for _, packet := range p.peer.Flush() {
		s.note([]string{"host", "guest"}[party], packet.Data)
		if !packet.Datagram || s.loss.Uint64()%10 != 0 {
			at, to := s.now+30*time.Millisecond, s.players[1-party]
			s.arriving[at] = append(s.arriving[at], func() { s.must(to.peer.Receive(s.now, packet)) })
		}
	}
}

func (s *scriptedMatch) simulate(p *scriptedPlayer, m *lockstep.Match) {
	if p.st == nil {
		seed, _ := m.Agreement().Lot()
		p.st = sim.NewState(s.rules, sim.NewSetup(seed, [2]int32{5, 5}))
		m.Reached(p.st)
	}
	for turn, ok := m.Next(); ok; turn, ok = m.Next() {
		if p.st.Tick%25 == 0 {
			m.Play(sim.Input{Slot: p.st.Sides[m.Seat()].Player.Order[0], X: 20, Y: 7 + int32(p.st.Tick/25)})
		}
		sim.New(s.rules).Step(p.st, turn)
		m.Reached(p.st)
	}
}

func (s *scriptedMatch) runUntil(end time.Duration) {
	for ; s.now < end; s.now += 10 * time.Millisecond {
		for _, deliver := range s.arriving[s.now] {
			deliver()
		}
		for party, p := range s.players {
			s.must(p.peer.Advance(s.now, 60*time.Millisecond))
			s.work(party)
		}
	}
}

func TestASeededMatchHasTheReleasesTranscript(t *testing.T) {
	s := newScriptedMatch(t)
	host, guest := s.players[proof.Host], s.players[proof.Guest]
	s.runUntil(6 * time.Second)
	host.peer.Emote(3)
	stored, err := json.Marshal(guest.peer.Match().Journal())
	s.must(err)
	fmt.Fprintf(&s.transcript, "journal %s\n", stored)

	// The guest crashes two seconds after its last journal, and rejoins.
	s.runUntil(8 * time.Second)
	var journal lockstep.Journal
	s.must(json.Unmarshal(stored, &journal))
	guest.peer, err = lockstep.Rejoin(journal, guest.key, s.rules.Content, nil, s.now)
	s.must(err)
	guest.st = nil
	host.peer.Match().Reconnected()
	guest.peer.Match().Reconnected()
	s.runUntil(16 * time.Second)

	for _, message := range host.peer.Match().Feed() {
		s.note("feed", message)
	}
	for _, p := range s.players {
		record, err := json.Marshal(p.peer.Match().Record())
		s.must(err)
		fmt.Fprintf(&s.transcript, "end %+v %v %s\n", *p.peer.Match().End(), p.peer.Match().Finished(), record)
	}
	golden, err := os.ReadFile("testdata/protocol1-transcript.txt")
	s.must(err)
	got, want := strings.Split(s.transcript.String(), "\n"), strings.Split(string(golden), "\n")
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			t.Fatalf("the transcript leaves the release's at line %d:\n%q\n%q", i+1, got[min(i, len(got)-1)], want[min(i, len(want)-1)])
		}
	}
}
