package match

import (
	"errors"
	"time"

	"bridgehead/game/internal/lobby"
	"bridgehead/game/replay"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// advanceLobby follows the lobby, given the protocol's error, if it has one.
func (p *Peer) advanceLobby(now time.Time, err error) {
	if err == nil {
		err = p.lobby.Advance(now)
	}
	if err != nil {
		p.part(err)
		return
	}
	p.flush(now)
}

// showNames starts the lobby's status with the players' names, as a match between them will show them.
func (p *Peer) showNames(peerName string, peerKey proof.Key) {
	setup := replay.Setup{Names: [2]string{p.player.Name, peerName}, Keys: [2]proof.Key{proof.KeyOf(p.player.Key), peerKey}}
	labels := setup.Labels()
	p.status.Lobby = Lobby{Name: labels[0], PeerName: labels[1]}
}

// Ready takes the offered terms with a deck of their pack. It does nothing if
// the terms have changed since the caller saw them.
func (p *Peer) Ready(terms *Terms, deck sim.Deck) {
	p.loop.Post(func() {
		if err := p.lobby.Ready((*lobby.Terms)(terms), deck); err != nil {
			p.notify(Sentence(err))
		}
	})
}

// Unready takes back Ready, if it is not too late.
func (p *Peer) Unready() { p.loop.Post(p.lobby.Unready) }

// Offer changes the match that a host offers, which makes both players unready.
func (p *Peer) Offer(terms Terms) {
	p.loop.Post(func() {
		if p.isHost() && !p.state.inMatch() {
			p.lobby.Offer((*lobby.Terms)(&terms))
			p.advertise()
		}
	})
}

// Dismiss sends a host's guest away from the lobby.
func (p *Peer) Dismiss() {
	p.loop.Post(func() {
		if p.state == inLobby {
			p.part(errors.New("you sent the other player away"))
		}
	})
}
