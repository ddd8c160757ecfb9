package lockstep

import (
	"errors"
	"slices"
	"time"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Offer is the match that the host proposes. The lobby fills in its Serial.
type Offer = wire.Offer

// Content names a pack or a map in an [Offer].
type Content = wire.Content

// The bounds of the input delay, in ticks, and of a headless match's speed.
const (
	minDelay = 3
	maxDelay = 10
	MaxSpeed = 1000
)

// signingTime is how long each side has for its step once the terms are on the table.
const signingTime = 20 * time.Second

// delayFor allows for the trip one way and two datagrams lost in a row.
func delayFor(roundTrip time.Duration) sim.Tick {
	return sim.Tick(max(minDelay, min((roundTrip/2+TickTime-1)/TickTime+2, maxDelay)))
}

// lobby leads from an offer to an agreement:
//
//	host   Offer        Ready   Propose            Reveal
//	guest         Ready                   Accept
type lobby struct {
	cfg      Config
	out      *outbox
	offer    Offer
	open     bool // the offer can still be taken
	content  *sim.Content
	sealed   proof.Sealed
	pledges  [2]*proof.Pledge
	signing  *proof.Agreement // from this side's signature until the other's secret
	deadline time.Duration
}

// LobbyStatus is what a lobby screen shows.
type LobbyStatus struct {
	Offer            Offer
	Open             bool // there is an offer that no match has been played on
	Ready, PeerReady bool
	Signing          bool // too late to change anything
}

// Status returns the state of the lobby.
func (l *lobby) Status() LobbyStatus {
	return LobbyStatus{l.offer, l.open, l.pledges[l.cfg.Party] != nil, l.pledges[1-l.cfg.Party] != nil, l.signing != nil}
}

// Offer proposes a match, and makes both sides unready. Only the host may.
func (l *lobby) Offer(o Offer) {
	if l.cfg.Party == proof.Host && l.signing == nil {
		o.Serial = l.offer.Serial + 1
		l.offer, l.open, l.pledges = o, true, [2]*proof.Pledge{}
		l.out.send(&o)
	}
}

// Ready takes the offer with a deck of the offer's compiled pack.
func (l *lobby) Ready(deck sim.Deck, content *sim.Content) (err error) {
	if !l.open || l.signing != nil {
		return nil
	}
	if l.sealed, err = proof.Seal(deck, l.cfg.Random); err != nil {
		return err
	}
	pledge := l.sealed.Pledge(proof.KeyOf(l.cfg.Key))
	l.content, l.pledges[l.cfg.Party] = content, &pledge
	l.out.send(&wire.Ready{Serial: l.offer.Serial, Pledge: &pledge})
	return nil
}

// Unready takes back Ready, unless this side has already signed.
func (l *lobby) Unready() {
	if l.open && l.signing == nil && l.pledges[l.cfg.Party] != nil {
		l.pledges[l.cfg.Party] = nil
		l.out.send(&wire.Ready{Serial: l.offer.Serial})
	}
}

func (l *lobby) bothReady() bool { return l.open && l.pledges[0] != nil && l.pledges[1] != nil }

func (l *lobby) terms(delay sim.Tick) proof.Terms {
	t := proof.Terms{
		Protocol: Protocol, Rules: sim.RulesVersion,
		Pack: l.offer.Pack.Digest, Map: l.offer.Map.Digest, Mode: l.offer.Mode, Delay: delay,
	}
	t.Parties[l.cfg.Party] = proof.Party{Key: proof.KeyOf(l.cfg.Key), Name: proof.CleanName(l.cfg.Name)}
	t.Parties[1-l.cfg.Party] = proof.Party{Key: l.cfg.PeerKey, Name: proof.CleanName(l.cfg.PeerName)}
	for party := range t.Parties {
		t.Parties[party].Level, t.Parties[party].Pledge = l.offer.Levels[party], *l.pledges[party]
	}
	return t
}

func (l *lobby) sign(now time.Duration, t proof.Terms) proof.Signature {
	l.signing, l.deadline = &proof.Agreement{Terms: t}, now+signingTime
	l.signing.Signatures[l.cfg.Party], l.signing.Secrets[l.cfg.Party] = t.Sign(l.cfg.Key), l.sealed.Secret
	return l.signing.Signatures[l.cfg.Party]
}

func (l *lobby) advance(now, roundTrip time.Duration) error {
	if l.signing != nil && now > l.deadline {
		return errors.New("the other side did not reveal its part of the seed in time, so no match began")
	}
	if l.cfg.Party == proof.Host && l.signing == nil && l.bothReady() {
		t := l.terms(delayFor(roundTrip))
		l.out.send(&wire.Propose{Match: t.ID(), Delay: t.Delay, Signature: l.sign(now, t)})
	}
	return nil
}

// receive returns the start of a journal when the message completes an agreement.
func (l *lobby) receive(now time.Duration, m wire.Message) (*Journal, error) {
	host := l.cfg.Party == proof.Host
	switch m := m.(type) {
	case *wire.Offer:
		if !host && l.signing == nil && m.Serial > l.offer.Serial && m.Speed >= 1 && m.Speed <= MaxSpeed {
			l.offer, l.open, l.pledges = *m, true, [2]*proof.Pledge{}
			return nil, nil
		}
	case *wire.Ready:
		return nil, l.peerReady(m)
	case *wire.Propose:
		if !host && l.signing == nil && m.Delay >= minDelay && m.Delay <= maxDelay {
			return nil, l.countersign(now, m)
		}
	case *wire.Accept:
		if host && l.signing != nil {
			l.signing.Signatures[proof.Guest] = m.Signature
			return l.conclude(m.Secret)
		}
	case *wire.Reveal:
		if !host && l.signing != nil {
			return l.conclude(m.Secret)
		}
	}
	return nil, errors.New("a message came out of turn")
}

func (l *lobby) peerReady(m *wire.Ready) error {
	if !l.open || m.Serial != l.offer.Serial {
		return nil // it crossed a newer offer
	}
	if l.signing != nil && l.cfg.Party == proof.Guest {
		return errors.New("the host changed its deck after signing")
	}
	if mine := l.pledges[l.cfg.Party]; mine != nil && m.Pledge != nil && (mine.Secret == m.Pledge.Secret ||
		slices.ContainsFunc(m.Pledge.Slots[:], func(d proof.Digest) bool { return slices.Contains(mine.Slots[:], d) })) {
		return errors.New("it copied this side's commitment")
	}
	// A change that crossed the host's proposal withdraws it.
	l.pledges[1-l.cfg.Party], l.signing = m.Pledge, nil
	return nil
}

func (l *lobby) countersign(now time.Duration, m *wire.Propose) error {
	if !l.bothReady() {
		return nil // it crossed this side's Unready
	}
	t := l.terms(m.Delay)
	if t.ID() != m.Match {
		return nil // it crossed a new deck; the host will propose again
	}
	if !t.SignedBy(proof.Host, m.Signature) {
		return errors.New("the host did not sign the terms")
	}
	l.out.send(&wire.Accept{Signature: l.sign(now, t), Secret: l.sealed.Secret})
	l.signing.Signatures[proof.Host] = m.Signature
	return nil
}

func (l *lobby) conclude(secret proof.Digest) (*Journal, error) {
	a := l.signing
	a.Secrets[1-l.cfg.Party] = secret
	if err := a.CheckParty(1 - l.cfg.Party); err != nil {
		return nil, err
	}
	if l.cfg.Party == proof.Host {
		l.out.send(&wire.Reveal{Secret: l.sealed.Secret})
	}
	l.open, l.signing, l.pledges = false, nil, [2]*proof.Pledge{}
	return &Journal{Offer: l.offer, Agreement: *a, Party: l.cfg.Party, Sealed: l.sealed}, nil
}
