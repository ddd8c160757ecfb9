package match

import (
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/proof"
)

func person(name string) Player {
	p := botPlayer(name)
	p.Bot = ""
	return p
}

func TestAGuestKilledInTheLobbyTakesItsSeatBack(t *testing.T) {
	t.Parallel()
	h := host(t, Doors{}, shortTerms(t, "6", 50), botPlayer("Ash"), headless(t))
	address, birch := h.Status().Reach.Address, person("Birch")
	w := newWire(t, address, time.Millisecond, 0, 0)
	join(t, w.address(), birch, Options{Headless: true}).Wait(func(s Status) bool { return s.Lobby.PeerReady })
	w.change(func() { w.loss = 1 })

	expectError(t, join(t, address, botPlayer("Birch"), headless(t)).end(), "the match is full")
	birch.Bot = "normal"
	expectAgreed(t, join(t, address, birch, headless(t)).end())
	expectAgreed(t, h.end())
}

func TestTheLobbyTellsEqualNamesApartAsTheMatchWill(t *testing.T) {
	t.Parallel()
	first, second := person("Player"), person("Player")
	h := host(t, Doors{}, termsFor(t, "rush", 1), first, Options{})
	g := join(t, h.Status().Reach.Address, second, Options{})
	setup := replay.Setup{Names: [2]string{"Player", "Player"}, Keys: [2]proof.Key{proof.KeyOf(first.Key), proof.KeyOf(second.Key)}}
	want, hosts, guests := setup.Labels(), h.in(InLobby).Lobby, g.in(InLobby).Lobby
	if [2]string{hosts.Name, hosts.PeerName} != want || [2]string{guests.PeerName, guests.Name} != want {
		t.Errorf("the host sees %+v and the guest %+v, want %q", hosts, guests, want)
	}
}
