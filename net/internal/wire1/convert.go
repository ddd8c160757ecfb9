package wire1

import "bridgehead/net/proof"

// FramesOf returns frames as they travel.
func FramesOf(frames []proof.Frame) []Frame {
	if frames == nil {
		return nil // the release tells nil from empty
	}
	sent := make([]Frame, len(frames))
	for i, f := range frames {
		sent[i] = Frame{Tick: f.Tick, Signature: f.Signature}
		for _, p := range f.Plays {
			sent[i].Plays = append(sent[i].Plays, Play{p.Slot, p.X, p.Y, (*Opening)(p.Opening)})
		}
	}
	return sent
}

// ReadFrames undoes [FramesOf].
func ReadFrames(sent []Frame) []proof.Frame {
	frames := make([]proof.Frame, len(sent))
	for i, f := range sent {
		frames[i] = proof.Frame{Tick: f.Tick, Signature: f.Signature}
		for _, p := range f.Plays {
			frames[i].Plays = append(frames[i].Plays, proof.Play{Slot: p.Slot, X: p.X, Y: p.Y, Opening: (*proof.Opening)(p.Opening)})
		}
	}
	return frames
}

// PairOf returns a pair, which may be nil, as it travels.
func PairOf(p *proof.Pair) *Pair {
	if p == nil {
		return nil
	}
	return &Pair{SignedHash(p[0]), SignedHash(p[1])}
}

// Read undoes [PairOf].
func (p *Pair) Read() *proof.Pair {
	if p == nil {
		return nil
	}
	return &proof.Pair{proof.Checkpoint(p[0]), proof.Checkpoint(p[1])}
}

// FaultOf returns a fault, which may be nil, as it travels.
func FaultOf(f *proof.Fault) *Fault {
	if f == nil {
		return nil
	}
	return &Fault{f.Seat, FramesOf(f.Frames)}
}

// Read undoes [FaultOf].
func (f *Fault) Read() *proof.Fault {
	if f == nil {
		return nil
	}
	return &proof.Fault{Seat: f.Seat, Frames: ReadFrames(f.Frames)}
}

// AgreementOf returns an agreement as it travels.
func AgreementOf(a *proof.Agreement) Agreement {
	t := &a.Terms
	terms := Terms{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	for i, p := range t.Parties {
		terms.Parties[i] = Party{p.Key, p.Name, p.Level, Pledge(p.Pledge)}
	}
	return Agreement{terms, a.Signatures, a.Secrets}
}

// Read undoes [AgreementOf].
func (a *Agreement) Read() proof.Agreement {
	t := &a.Terms
	terms := proof.Terms{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	for i, p := range t.Parties {
		terms.Parties[i] = proof.Party{Key: p.Key, Name: p.Name, Level: p.Level, Pledge: proof.Pledge(p.Pledge)}
	}
	return proof.Agreement{Terms: terms, Signatures: a.Signatures, Secrets: a.Secrets}
}
