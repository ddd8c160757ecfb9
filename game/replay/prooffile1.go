package replay

import (
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// These are protocol 1's proof as the replay file has it. Files that are stored
// must go on opening, so nothing here may change, whatever package proof does.

type recordFile struct {
	Agreement agreementFile                `json:"agreement"`
	Salts     [2][sim.DeckSize]*proof.Salt `json:"salts"`
	Agreed    *pairFile                    `json:"agreed"`
	Tail      [2][]signedFrameFile         `json:"tail"`
	Disputed  *pairFile                    `json:"disputed,omitempty"`
	Fault     *faultFile                   `json:"fault,omitempty"`
}

type agreementFile struct {
	Terms      termsFile          `json:"terms"`
	Signatures [2]proof.Signature `json:"signatures"`
	Secrets    [2]proof.Digest    `json:"secrets"`
}

type termsFile struct {
	Protocol int32        `json:"protocol"`
	Rules    int32        `json:"rules"`
	Pack     proof.Digest `json:"pack"`
	Map      proof.Digest `json:"map"`
	Mode     string       `json:"mode"`
	Delay    sim.Tick     `json:"delay"`
	Parties  [2]partyFile `json:"parties"`
}

type partyFile struct {
	Key    proof.Key  `json:"key"`
	Name   string     `json:"name"`
	Level  int32      `json:"level"`
	Pledge pledgeFile `json:"pledge"`
}

type pledgeFile struct {
	Secret proof.Digest               `json:"secret"`
	Slots  [sim.DeckSize]proof.Digest `json:"slots"`
}

type checkpointFile struct {
	Tick      sim.Tick        `json:"tick"`
	Hash      sim.Hash        `json:"hash"`
	Chain     proof.Digest    `json:"chain"`
	Signature proof.Signature `json:"signature"`
}

type pairFile [2]checkpointFile

type signedFrameFile struct {
	frameFile
	Signature proof.Signature `json:"signature"`
}

type frameFile struct {
	Tick  sim.Tick   `json:"tick"`
	Plays []playFile `json:"plays"`
}

type playFile struct {
	Slot    int32        `json:"slot"`
	X       int32        `json:"x"`
	Y       int32        `json:"y"`
	Opening *openingFile `json:"opening,omitempty"`
}

type openingFile struct {
	Kind  sim.KindID  `json:"kind"`
	Trait sim.TraitID `json:"trait"`
	Salt  proof.Salt  `json:"salt"`
}

type faultFile struct {
	Seat   sim.Seat          `json:"seat"`
	Frames []signedFrameFile `json:"frames"`
}

// convertAll converts each element of a list. It never returns nil, which JSON would write as null.
func convertAll[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = convert(list[i])
	}
	return converted
}

func writeRecord(r *proof.Record) *recordFile {
	if r == nil {
		return nil
	}
	t := &r.Agreement.Terms
	terms := termsFile{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	f := &recordFile{Salts: r.Salts, Agreed: writePair(r.Agreed), Disputed: writePair(r.Disputed)}
	for i, p := range t.Parties {
		terms.Parties[i] = partyFile{p.Key, p.Name, p.Level, pledgeFile(p.Pledge)}
		f.Tail[i] = convertAll(r.Tail[i], writeSignedFrame)
	}
	f.Agreement = agreementFile{terms, r.Agreement.Signatures, r.Agreement.Secrets}
	if r.Fault != nil {
		f.Fault = &faultFile{r.Fault.Seat, convertAll(r.Fault.Frames, writeSignedFrame)}
	}
	return f
}

func (f *recordFile) read() *proof.Record {
	if f == nil {
		return nil
	}
	t := &f.Agreement.Terms
	terms := proof.Terms{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	r := &proof.Record{Salts: f.Salts, Agreed: f.Agreed.read(), Disputed: f.Disputed.read()}
	for i, p := range t.Parties {
		terms.Parties[i] = proof.Party{Key: p.Key, Name: p.Name, Level: p.Level, Pledge: proof.Pledge(p.Pledge)}
		r.Tail[i] = convertAll(f.Tail[i], signedFrameFile.read)
	}
	r.Agreement = proof.Agreement{Terms: terms, Signatures: f.Agreement.Signatures, Secrets: f.Agreement.Secrets}
	if f.Fault != nil {
		r.Fault = &proof.Fault{Seat: f.Fault.Seat, Frames: convertAll(f.Fault.Frames, signedFrameFile.read)}
	}
	return r
}

func writePair(p *proof.Pair) *pairFile {
	if p == nil {
		return nil
	}
	return &pairFile{checkpointFile(p[0]), checkpointFile(p[1])}
}

func (p *pairFile) read() *proof.Pair {
	if p == nil {
		return nil
	}
	return &proof.Pair{proof.Checkpoint(p[0]), proof.Checkpoint(p[1])}
}

func writeFrame(f proof.Frame) frameFile {
	return frameFile{f.Tick, convertAll(f.Plays, func(p proof.Play) playFile { return playFile{p.Slot, p.X, p.Y, (*openingFile)(p.Opening)} })}
}

func (f frameFile) read() proof.Frame {
	return proof.Frame{Tick: f.Tick, Plays: convertAll(f.Plays, func(p playFile) proof.Play {
		return proof.Play{Slot: p.Slot, X: p.X, Y: p.Y, Opening: (*proof.Opening)(p.Opening)}
	})}
}

func writeSignedFrame(f proof.Frame) signedFrameFile {
	return signedFrameFile{writeFrame(f), f.Signature}
}

func (f signedFrameFile) read() proof.Frame {
	frame := f.frameFile.read()
	frame.Signature = f.Signature
	return frame
}
