package lockstep

import (
	"errors"
	"fmt"

	"bridgehead/net/internal/wire2"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// A charter never travels whole. Each side puts it together from the Offer that
// it showed its player and from the Propose, so none can sign terms that it has not seen.

const protocol2 = 2

func readOffer2(o *wire2.Offer) Offer {
	return Offer{
		Serial: o.Serial, Rules: o.Rules, Pack: Content(o.Pack), Map: Content(o.Map),
		Mode: o.Mode, Levels: o.Levels, Speed: o.Speed, Context: o.Context,
	}
}

// charterOf returns the charter that an offer and its proposal make.
func charterOf(o *wire2.Offer, p *wire2.Propose) (proof.Charter, error) {
	c := proof.Charter{
		Protocol: protocol2, Rules: o.Rules, Pack: o.Pack.Digest, Map: o.Map.Digest, Mode: o.Mode, Format: o.Format,
		Delay: p.Delay, Speed: o.Speed, Context: o.Context,
	}
	switch {
	case o.Rules < 1 || o.Rules > sim.RulesVersion:
		return c, fmt.Errorf("the match has rules version %d and this build has %d; you need a newer build", o.Rules, sim.RulesVersion)
	case !validSpeed(o.Speed) || p.Delay < minDelay || p.Delay > maxDelay || len(p.Pledges) != len(o.Parties):
		return c, errors.New("the match's speed, delay or commitments are out of range")
	}
	for party, member := range o.Parties {
		c.Parties = append(c.Parties, proof.Signer{Key: member.Key, Name: member.Name, Secret: p.Pledges[party].Secret})
		if party < len(o.Levels) {
			c.Places = append(c.Places, proof.Place{Side: int32(party), Level: o.Levels[party], Party: int32(party), Slots: p.Pledges[party].Slots})
		}
	}
	if o.Referee != nil {
		c.Referee = new(o.Referee.Key)
	}
	return c, c.CheckForm()
}

// checkOffer says why no charter could be made of an offer, or returns nil.
func checkOffer(o *wire2.Offer) error {
	if len(o.Parties) > proof.MaxParties {
		return fmt.Errorf("the match has more than %d parties", proof.MaxParties)
	}
	_, err := charterOf(o, &wire2.Propose{Delay: minDelay, Pledges: make([]wire2.Pledge, len(o.Parties))})
	return err
}

// signedCharterOf returns the charter of a match that has begun, and checks that all have signed it.
func signedCharterOf(b *wire2.Begin) (proof.SignedCharter, error) {
	charter, err := charterOf(&b.Offer, &b.Propose)
	if err != nil {
		return proof.SignedCharter{}, err
	}
	signed := proof.SignedCharter{Charter: charter, Signatures: b.Start.Signatures, Secrets: b.Start.Secrets}
	return signed, signed.Check()
}
