package match

import (
	"slices"
	"sync"
	"testing"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// tap stands between a host and one caller with the keys of both, and keeps
// every message that either receives, as that end has it once QUIC has decrypted it.
type tap struct {
	mu               sync.Mutex
	toHost, toCaller []byte
}

// newTap returns a tap and its address.
func newTap(t *testing.T, h *Peer, caller Player) (*tap, string) {
	w, front, back := new(tap), endpointFor(t, h.player.Key), endpointFor(t, caller.Key)
	invite, _ := link.Resolve(t.Context(), h.Status().Reach.Invite)
	go func() {
		for {
			outer, err := front.Accept(t.Context())
			if err != nil {
				return
			}
			inner, err := back.DialAny(t.Context(), invite.Addresses, nil)
			if err != nil {
				return
			}
			w.carry(outer, inner, &w.toHost)
			w.carry(inner, outer, &w.toCaller)
		}
	}()
	return w, front.Addr().String()
}

func (w *tap) carry(from, to *link.Conn, record *[]byte) {
	pump := func(read func() ([]byte, error), write func([]byte)) {
		for data, err := read(); err == nil; data, err = read() {
			w.mu.Lock()
			*record = append(*record, data...)
			w.mu.Unlock()
			write(data)
		}
	}
	go pump(from.ReadDatagram, to.SendDatagram)
	go func() {
		pump(func() ([]byte, error) { return from.Read(lockstep.MaxMessageSize) }, func(data []byte) { _ = to.Write(data) })
		to.Close()
	}()
}

// sightings counts where some small numbers follow each other in a recording. They
// may be up to eight bytes apart, which covers every plain way of writing them down.
func sightings(data []byte, numbers ...int32) (count int) {
	for stride := 1; stride <= 8; stride++ {
		for start := range len(data) - stride*len(numbers) {
			matched := 0
			for matched < len(numbers) && int32(data[start+matched*stride]) == numbers[matched] {
				matched++
			}
			if matched == len(numbers) {
				count++
			}
		}
	}
	return count
}

func TestNobodyButATeammateReceivesAnUnopenedCardAnAimOrAPing(t *testing.T) {
	t.Parallel()
	h := host(t, Doors{}, teamTerms(t, 2, 1), person("Ash"), Options{})
	players, taps := []*Peer{h}, []*tap{}
	for _, name := range []string{"Birch", "Cedar", "Damson"} {
		guest := person(name)
		w, address := newTap(t, h, guest)
		players, taps = append(players, join(t, address, guest, Options{})), append(taps, w)
		players[len(players)-1].await(t, "a place", func(s Status) bool { return s.Lobby.Places[0].Host })
	}
	watched, address := newTap(t, h, person(""))
	watcher := Spectate(address, "", Options{})
	closing(t, watcher)
	watcher.in(Waiting)
	playRound(t, 1, players...)

	// Birch and Damson are a team. Birch points, and plays its first card again and again.
	birch, opponent, damson := players[1], players[2], players[3]
	self := birch.Status()
	slot := sim.SlotOf(self.Member, 0)
	aims := []sim.Input{{X: 7, Y: 31}, {X: 19, Y: 27}, {X: 43, Y: 13}}
	pings := []sim.Input{{X: 61, Y: 11}, {X: 23, Y: 17}, {X: 37, Y: 9}}
	play := sim.Input{Slot: slot, X: 59, Y: 33}
	const repeats = 20
	for i, aim := range aims {
		aim.Seat, aim.Slot = self.Seat, slot
		birch.Aim(aim)
		for range repeats {
			birch.Ping(pings[i].Pos())
			birch.Play(play)
			time.Sleep(200 * time.Millisecond)
		}
		damson.picture(func(p *Picture) bool {
			return len(p.Aims) == 1 && p.Aims[0].Pos() == aim.Pos() && p.Aims[0].Slot == slot &&
				slices.Contains(p.Pings, Ping{self.Member, pings[i].Pos()})
		})
	}
	if seen := damson.picture(func(*Picture) bool { return true }); seen.Deck(self.Place()) != self.Deck(self.Place()) {
		t.Errorf("the teammate saw the deck %v", seen.Deck(self.Place()))
	}
	for _, outsider := range []*Session{h.Session, opponent.Session, watcher} {
		seen := outsider.picture(func(*Picture) bool { return true })
		if len(seen.Aims)+len(seen.Pings) > 0 || seen.Deck(self.Place())[1] != (sim.Card{}) {
			t.Errorf("an outsider saw %v, %v and %v", seen.Aims, seen.Pings, seen.Deck(self.Place()))
		}
	}
	birch.StopAiming()
	damson.picture(func(p *Picture) bool { return len(p.Aims) == 0 })
	birch.Resign()
	damson.Resign()
	expectAgreed(t, h.final(1), opponent.final(1), watcher.final(1))

	var unopened []int32
	for _, card := range self.Deck(self.Place()) {
		unopened = append(unopened, int32(card.Kind))
	}
	for _, w := range append(taps, watched) {
		w.mu.Lock()
		defer w.mu.Unlock()
	}
	for who, data := range map[string][]byte{
		"the host":     slices.Concat(taps[0].toHost, taps[1].toHost, taps[2].toHost),
		"the opponent": taps[1].toCaller,
		"a spectator":  watched.toCaller,
	} {
		if n := sightings(data, play.Slot, play.X, play.Y); n < len(aims)*repeats {
			t.Errorf("the search finds only %d of the plays that %s received in plain", n, who)
		}
		if n := sightings(data, unopened[1:]...); n > 0 {
			t.Errorf("%s received the deck", who)
		}
		// Ciphertext holds any two bytes now and then, and a clock or a signature that is sent
		// again and again holds some pairs often. Only a leak would show all three spots often.
		often := 8*len(data)>>16 + repeats/2
		for what, spots := range map[string][]sim.Input{"aims": aims, "pings": pings} {
			if !slices.ContainsFunc(spots, func(spot sim.Input) bool { return sightings(data, spot.X, spot.Y) < often }) {
				t.Errorf("%s received the %s", who, what)
			}
		}
	}
}
