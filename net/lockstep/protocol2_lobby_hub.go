package lockstep

import (
	"errors"
	"slices"
	"time"

	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire2"
	"bridgehead/net/proof"
)

// announceGap keeps a guest that cannot make up its mind from flooding the others through the hub.
const announceGap = 100 * time.Millisecond

func (l *lobby2) offer(o Offer) {
	cfg := &l.peer.cfg
	terms := wire2.Offer{
		Serial: o.Serial, Rules: o.rules(), Pack: wire2.Content(o.Pack), Map: wire2.Content(o.Map),
		Mode: o.Mode, Format: proof.OpenFormat, Levels: o.Levels, Speed: o.Speed, Context: o.Context,
	}
	hub, self := wire2.Member{Key: proof.KeyOf(cfg.Key), Name: proof.CleanName(cfg.Name)}, nobody
	if cfg.Referee {
		terms.Referee = &hub
	} else {
		terms.Parties, self = []wire2.Member{hub}, 0
	}
	for _, guest := range cfg.Guests {
		terms.Parties = append(terms.Parties, wire2.Member{Key: guest.Key, Name: proof.CleanName(guest.Name)})
	}
	l.reopen(terms, self)
	for link := range cfg.Guests {
		terms.You = int32(l.partyAt(link))
		l.peer.out.send(link, &terms)
	}
}

func (l *lobby2) advanceHub() error {
	if l.charter != nil {
		return nil
	}
	if l.peer.now >= l.announceAt && !slices.Equal(l.announced, l.isReady) {
		l.announced, l.announceAt = slices.Clone(l.isReady), l.peer.now+announceGap
		l.broadcast(&wire2.Readiness{Serial: l.terms.Serial, Ready: l.announced})
	}
	if slices.Contains(l.isReady, false) || l.content == nil {
		return nil
	}
	proposal := &wire2.Propose{Serial: l.terms.Serial, Delay: min(delayFor(l.roundTrip), slices.Min(l.delays))}
	for _, pledge := range l.pledges {
		proposal.Pledges = append(proposal.Pledges, *pledge)
	}
	if err := l.draftCharter(proposal); err != nil {
		return err
	}
	l.deadline = l.peer.now + signingTime
	l.broadcast(proposal)
	return nil
}

// receiveAsHub takes a lobby message from a guest.
func (l *lobby2) receiveAsHub(party int, m codec.Message) error {
	switch m := m.(type) {
	case *wire2.Ready:
		return l.takeReady(party, m)
	case *wire2.Accept:
		return l.takeAccept(party, m)
	}
	return errOutOfTurn
}

func (l *lobby2) takeReady(party int, m *wire2.Ready) error {
	switch {
	case !l.open || m.Serial != l.terms.Serial:
		// It crossed a newer offer.
	case l.accepted[party]:
		return errors.New("it changed its deck after signing")
	case l.charter != nil:
		// It crossed the proposal. Others may have given up their secrets by now, so all must seal afresh.
		again := l.offered
		again.Serial++
		l.offer(again)
	default:
		l.setPledge(party, m.Pledge, max(m.Delay, minDelay))
	}
	return nil
}

func (l *lobby2) takeAccept(party int, m *wire2.Accept) error {
	if l.charter == nil || m.Serial != l.terms.Serial || l.accepted[party] {
		return nil // it crossed a newer offer, or has come before
	}
	l.charter.Signatures[party], l.charter.Secrets[party] = m.Signature, m.Secret
	if err := l.charter.CheckParty(party); err != nil {
		return err
	}
	l.accepted[party] = true
	if !slices.Contains(l.accepted, false) {
		l.broadcast(&l.start().begin.Start)
	}
	return nil
}

// unsigned returns the links that the hub's lobby is waiting for.
func (l *lobby2) unsigned() (links []int) {
	done := l.isReady
	if !slices.Contains(done, false) {
		done = l.accepted
	}
	for link := range l.peer.limits {
		if l.isHub() && len(done) > 0 && !done[l.partyAt(link)] {
			links = append(links, link)
		}
	}
	return links
}
