package lockstep

import (
	"errors"
	"io"

	"bridgehead/net/internal/wire2"
	"bridgehead/net/proof"
)

// phraseExchange makes the check phrase of a host and its one guest. It runs
// once a connection, since each further run would give someone in between another try.
type phraseExchange struct {
	own        *proof.Digest
	commitment *proof.Digest // the host's, as the guest has it
	words      string
}

func (l *lobby2) drawNonce() bool {
	var nonce proof.Digest
	if random := l.peer.cfg.Random; random == nil {
		return false
	} else if _, err := io.ReadFull(random, nonce[:]); err != nil {
		return false // there is then no phrase, and sealing a deck will say why
	}
	l.phrase.own = &nonce
	return true
}

func (l *lobby2) openPhrase() {
	if cfg := &l.peer.cfg; l.isHub() && !cfg.Referee && len(cfg.Guests) == 1 && l.drawNonce() {
		l.peer.out.send(0, &wire2.Nonce{Value: proof.CommitNonce(proof.KeyOf(cfg.Key), *l.phrase.own)})
	}
}

func (l *lobby2) hearNonce(value proof.Digest) error {
	cfg, p := &l.peer.cfg, &l.phrase
	switch {
	case p.words != "" || l.isHub() && p.own == nil:
	case l.isHub():
		p.words = proof.FreshPhrase(proof.KeyOf(cfg.Key), cfg.Guests[0].Key, *p.own, value)
		l.peer.out.send(0, &wire2.Nonce{Value: *p.own})
	case p.commitment == nil:
		if l.drawNonce() {
			p.commitment = &value
			l.peer.out.send(0, &wire2.Nonce{Value: *p.own})
		}
	case proof.CommitNonce(cfg.PeerKey, value) != *p.commitment:
		return errors.New("its part of the check phrase is not the one it committed to")
	default:
		p.words = proof.FreshPhrase(cfg.PeerKey, proof.KeyOf(cfg.Key), value, *p.own)
	}
	return nil
}
