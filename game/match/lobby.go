package match

import (
	"errors"
	"fmt"
	"time"

	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Ready takes the offered terms with a deck of their pack. It does nothing if
// the terms have changed since the caller saw them.
func (p *Peer) Ready(terms *Terms, deck sim.Deck) {
	p.post(func() {
		if p.peer != nil && !p.live && terms == p.terms {
			if err := p.ready(deck); err != nil {
				p.notify(Sentence(err))
			}
		}
	})
}

func (p *Peer) ready(deck sim.Deck) error {
	if err := p.terms.Pack.CheckDeck(deck); err != nil {
		return err
	}
	return p.peer.Ready(deck, p.terms.Pack.Content)
}

// Unready takes back Ready, if it is not too late.
func (p *Peer) Unready() {
	p.post(func() {
		if p.peer != nil {
			p.peer.Unready()
		}
	})
}

// Offer changes the match that a host offers, which makes both players unready.
func (p *Peer) Offer(terms Terms) {
	p.post(func() {
		if p.party != proof.Host || p.live || p.peer != nil && p.peer.Status().Signing {
			return
		}
		if p.terms, p.status.Lobby.Terms = &terms, &terms; p.peer != nil {
			p.peer.Offer(terms.offer())
		} else {
			p.startAdvert()
		}
	})
}

// Dismiss sends a host's guest away from the lobby.
func (p *Peer) Dismiss() {
	p.post(func() {
		if p.peer != nil && !p.live {
			p.part(errors.New("you sent the other player away"))
		}
	})
}

func (p *Peer) advanceLobby(now time.Time) (err error) {
	lobby := p.peer.Status()
	if p.party == proof.Guest && lobby.Offer.Serial != p.serial {
		if p.terms, err = termsOf(lobby.Offer); err != nil {
			return err
		}
		if p.serial = lobby.Offer.Serial; p.terms.Speed > 1 && !p.opts.Headless {
			return fmt.Errorf("the host plays at %d times normal speed, which only a headless guest can follow", p.terms.Speed)
		}
	}
	if p.player.Bot != "" && lobby.Open && !lobby.Ready {
		deck, err := p.player.Deck(p.terms.Pack)
		if err == nil {
			err = p.ready(deck)
		}
		if err != nil {
			return err
		}
	}
	if p.opts.Headless && p.party == proof.Host && now.Sub(p.met) > lobbyTime {
		return errors.New("the other player did not get ready in time")
	}
	view := &p.status.Lobby
	view.Terms, view.Ready, view.PeerReady, view.Signing = p.terms, lobby.Ready, lobby.PeerReady, lobby.Signing
	return nil
}
