package match

import (
	"errors"

	"bridgehead/game/internal/lobby"
	"bridgehead/sim"
)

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
