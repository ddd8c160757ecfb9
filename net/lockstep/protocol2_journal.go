package lockstep

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire2"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// saved2 is the Saved part of a journal on protocol 2. What others signed is
// kept as the messages that would bring it, and is checked again like them.
type saved2 struct {
	Begin   []byte `json:"begin"`   // with no Start if the match has not started
	Account []byte `json:"account"` // nil until it has
	Self    int    `json:"self"`

	// A party's own.
	Secret proof.Digest             `json:"secret"`
	Cards  sim.Deck                 `json:"cards"`
	Salts  [sim.DeckSize]proof.Salt `json:"salts"`
	Log    []byte                   `json:"log"` // a Heads message with all that it has sealed, and the bound as its count

	// A referee's.
	Charged []time.Duration `json:"charged,omitempty"`
	Trusted sim.Tick        `json:"trusted,omitempty"`
}

func journal2(offer Offer, party int, begin wire2.Begin, sealed proof.Sealed, s saved2) Journal {
	begin.Offer.Pack.Text, begin.Offer.Map.Text = "", "" // the journal's Offer has them
	s.Begin = codec.Encode(&begin)
	s.Secret, s.Cards, s.Salts = sealed.Secret, sealed.Cards, sealed.Salts
	data, _ := json.Marshal(s) // nothing in it can fail
	return Journal{Offer: offer, Party: party, Saved: data}
}

// journal is that of a guest that has signed and has not had the Start.
func (l *lobby2) journal() (Journal, bool) {
	if !l.bound() || l.isHub() {
		return Journal{}, false
	}
	return journal2(l.offered, proof.Guest, wire2.Begin{Offer: l.terms, Propose: *l.proposal}, l.sealed, saved2{Self: l.self}), true
}

func (x *exchange2) journal() Journal {
	m := x.m
	s := saved2{Self: x.self, Account: codec.Encode(x.account(x.serial()))}
	if r := x.referee; r != nil {
		s.Charged, s.Trusted = r.charged, m.covered()
		if r.awaitsReturn() {
			s.Trusted = r.trusted
		}
	} else {
		own := wire2.Log{Count: max(x.bound, m.own().Count), Frames: wire2.FramesOf(m.own().Frames)}
		s.Log = codec.Encode(&wire2.Heads{Logs: []wire2.Log{own}})
	}
	party := proof.Guest
	if x.hub {
		party = proof.Host
	}
	return journal2(m.offer, party, *x.begin, m.sealed, s)
}

func rejoin2(j Journal, key ed25519.PrivateKey, content *sim.Content, random io.Reader, now time.Duration) (*Peer, error) {
	var s saved2
	if json.Unmarshal(j.Saved, &s) != nil {
		return nil, errDamagedTerms
	}
	m, _ := wire2.Decode(s.Begin)
	begin, ok := m.(*wire2.Begin)
	if !ok || checkOffer(&begin.Offer) != nil || s.Self < nobody || s.Self >= len(begin.Offer.Parties) {
		return nil, errDamagedTerms
	}
	begin.Offer.Pack.Text, begin.Offer.Map.Text = j.Offer.Pack.Text, j.Offer.Map.Text
	cfg, err := configOf(&begin.Offer, s.Self, key)
	if err != nil {
		return nil, err
	}
	p := NewPeer(cfg, now) // with no source of randomness yet, so that it starts no check phrase
	p.cfg.Random = random
	l := p.version.(*lobby2)
	l.reopen(begin.Offer, s.Self)
	l.content, l.sealed = content, proof.Sealed{Secret: s.Secret, Cards: s.Cards, Salts: s.Salts}
	if readOffer2(&begin.Offer) != j.Offer || l.draftCharter(&begin.Propose) != nil {
		return nil, errDamagedTerms
	}
	if s.Self != nobody && wire2.Pledge(l.sealed.Pledge(proof.KeyOf(key))) != begin.Propose.Pledges[s.Self] {
		return nil, errAnotherKey
	}
	if s.Account == nil {
		l.awaitStart()
		l.redialAt = now
		return p, nil
	}
	signed, err := signedCharterOf(begin)
	if err != nil {
		return nil, errDamagedTerms
	}
	l.charter = &signed
	if err := l.start().restore(&s); err != nil {
		return nil, fmt.Errorf("its frames are damaged: %w", err)
	}
	return p, nil
}

// configOf returns the configuration that one of an offer's members had.
func configOf(o *wire2.Offer, self int, key ed25519.PrivateKey) (Config, error) {
	hub, guests := o.Referee, o.Parties
	if hub == nil {
		hub, guests = &o.Parties[0], o.Parties[1:]
	}
	me := o.Referee
	if self != nobody {
		me = &o.Parties[self]
	}
	if me == nil || me.Key != proof.KeyOf(key) {
		return Config{}, errAnotherKey
	}
	cfg := Config{Protocol: protocol2, Party: proof.Guest, Key: key, Name: me.Name, PeerKey: hub.Key, PeerName: hub.Name, Parties: len(o.Parties)}
	if me == hub {
		cfg.Party, cfg.Referee = proof.Host, self == nobody
		for _, guest := range guests {
			cfg.Guests = append(cfg.Guests, Guest(guest))
		}
	}
	return cfg, nil
}

// restore takes up what the journal holds of a match that had started.
func (x *exchange2) restore(s *saved2) error {
	m := x.m
	m.recovering = true
	if x.self != nobody {
		if err := x.restoreOwnLog(s.Log); err != nil {
			return err
		}
	}
	message, _ := wire2.Decode(s.Account)
	account, ok := message.(*wire2.Account)
	if !ok {
		return errBadLog
	}
	if _, err := x.takeAccount(account, x.hearCheckpoint); err != nil {
		return err
	}
	m.skipTo(m.covered())
	if r := x.referee; r != nil {
		copy(r.charged, s.Charged)
		r.absent, r.trusted, r.ruledAt = slices.Repeat([]bool{true}, x.parties()), s.Trusted, m.now
		for link := range m.links {
			m.links[link].heard = m.now - hearingTime - 1 // nobody is charged until somebody is back
		}
	}
	return nil
}

// restoreOwnLog seals empty frames up to the bound, since this side may have signed that many.
func (x *exchange2) restoreOwnLog(data []byte) error {
	message, _ := wire2.Decode(data)
	heads, ok := message.(*wire2.Heads)
	if !ok || len(heads.Logs) != 1 {
		return errBadLog
	}
	own := heads.Logs[0]
	frames := wire2.ReadFrames(own.Frames)
	x.history, ok = x.history.With(x.self, 0, frames)
	if !ok || own.Count > maxTicks || !inOrder(frames, 0, own.Count) {
		return errBadLog
	}
	x.bound = own.Count
	x.m.own().extend(frames, own.Count)
	x.m.recallOpenings()
	return nil
}

// WasDown tells a referee that has rejoined for how long it was not running.
// After more than five minutes it rules only that the match is unfinished.
func (p *Peer) WasDown(down time.Duration) {
	if !p.playing() {
		return
	}
	if x, ok := p.match.exchange.(*exchange2); ok && x.referee != nil {
		x.referee.down = down
	}
}
