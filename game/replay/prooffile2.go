package replay

import (
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// These are protocol 2's proof as the replay file has it.

type transcriptFile struct {
	Charter    charterFile                  `json:"charter"`
	Salts      [2][sim.DeckSize]*proof.Salt `json:"salts"`
	Heads      []*headFile                  `json:"heads"`
	Tails      [][]frameFile                `json:"tails"`
	Disputed   []*checkpointFile            `json:"disputed,omitempty"`
	Fork       *forkFile                    `json:"fork,omitempty"`
	Outcome    *outcomeFile                 `json:"outcome,omitempty"`
	Signatures []*proof.Signature           `json:"signatures,omitempty"`
}

type charterFile struct {
	Protocol   int32             `json:"protocol"`
	Rules      int32             `json:"rules"`
	Pack       proof.Digest      `json:"pack"`
	Map        proof.Digest      `json:"map"`
	Mode       string            `json:"mode"`
	Format     string            `json:"format"`
	Delay      sim.Tick          `json:"delay"`
	Speed      int32             `json:"speed"`
	Parties    []signerFile      `json:"parties"`
	Places     []placeFile       `json:"places"`
	Referee    *proof.Key        `json:"referee,omitempty"`
	Context    string            `json:"context,omitempty"`
	Signatures []proof.Signature `json:"signatures"`
	Secrets    []proof.Digest    `json:"secrets"`
}

type signerFile struct {
	Key    proof.Key    `json:"key"`
	Name   string       `json:"name"`
	Secret proof.Digest `json:"secret"`
}

type placeFile struct {
	Side   int32                      `json:"side"`
	Member int32                      `json:"member,omitempty"`
	Level  int32                      `json:"level"`
	Party  int32                      `json:"party"`
	Slots  [sim.DeckSize]proof.Digest `json:"slots"`
}

// headFile has its digests only in a fork. Otherwise the replay's plays give them.
type headFile struct {
	Count     sim.Tick        `json:"count"`
	Ran       sim.Tick        `json:"ran"`
	Log       proof.Digest    `json:"log,omitzero"`
	Chain     proof.Digest    `json:"chain,omitzero"`
	Signature proof.Signature `json:"signature"`
}

type forkFile struct {
	Party   int         `json:"party"`
	Shorter headFile    `json:"shorter"`
	Longer  headFile    `json:"longer"`
	Frames  []frameFile `json:"frames"`
}

type outcomeFile struct {
	Tick   sim.Tick     `json:"tick"`
	Chain  proof.Digest `json:"chain"`
	Winner sim.Seat     `json:"winner"`
	Reason string       `json:"reason"`
}

func writeTranscript(t *proof.Transcript) *transcriptFile {
	if t == nil {
		return nil
	}
	c := &t.Charter
	f := &transcriptFile{
		Charter: charterFile{
			Protocol: c.Protocol, Rules: c.Rules, Pack: c.Pack, Map: c.Map, Mode: c.Mode, Format: c.Format, Delay: c.Delay, Speed: c.Speed,
			Parties: convertAll(c.Parties, func(p proof.Signer) signerFile { return signerFile(p) }),
			Places:  convertAll(c.Places, func(p proof.Place) placeFile { return placeFile(p) }),
			Referee: c.Referee, Context: c.Context, Signatures: c.Signatures, Secrets: c.Secrets,
		},
		Salts: t.Salts, Outcome: (*outcomeFile)(t.Outcome), Signatures: t.Signatures,
		Heads:    convertAll(t.Heads, writeHead),
		Tails:    convertAll(t.Tails, func(tail []proof.Frame) []frameFile { return convertAll(tail, writeFrame) }),
		Disputed: convertAll(t.Disputed, func(c *proof.Checkpoint) *checkpointFile { return (*checkpointFile)(c) }),
	}
	if fork := t.Fork; fork != nil {
		f.Fork = &forkFile{fork.Party, headFile(fork.Shorter), headFile(fork.Longer), convertAll(fork.Frames, writeFrame)}
	}
	return f
}

func writeHead(h *proof.Head) *headFile {
	if h == nil {
		return nil
	}
	return &headFile{Count: h.Count, Ran: h.Ran, Signature: h.Signature}
}

// read returns the transcript of a replay that runs to a tick.
func (f *transcriptFile) read(tick sim.Tick) *proof.Transcript {
	if f == nil {
		return nil
	}
	c := &f.Charter
	t := &proof.Transcript{
		Charter: proof.SignedCharter{Signatures: c.Signatures, Secrets: c.Secrets, Charter: proof.Charter{
			Protocol: c.Protocol, Rules: c.Rules, Pack: c.Pack, Map: c.Map, Mode: c.Mode, Format: c.Format, Delay: c.Delay, Speed: c.Speed,
			Parties: convertAll(c.Parties, func(p signerFile) proof.Signer { return proof.Signer(p) }),
			Places:  convertAll(c.Places, func(p placeFile) proof.Place { return proof.Place(p) }),
			Referee: c.Referee, Context: c.Context,
		}},
		Tick: tick, Agreed: -1, Salts: f.Salts, Outcome: (*proof.Outcome)(f.Outcome), Signatures: f.Signatures,
		Heads: convertAll(f.Heads, func(h *headFile) *proof.Head { return (*proof.Head)(h) }),
		Tails: convertAll(f.Tails, func(tail []frameFile) []proof.Frame { return convertAll(tail, frameFile.read) }),
	}
	for _, c := range f.Disputed {
		t.Disputed = append(t.Disputed, (*proof.Checkpoint)(c))
	}
	if fork := f.Fork; fork != nil {
		t.Fork = &proof.Fork{Party: fork.Party, Shorter: proof.Head(fork.Shorter), Longer: proof.Head(fork.Longer), Frames: convertAll(fork.Frames, frameFile.read)}
	}
	return t
}
