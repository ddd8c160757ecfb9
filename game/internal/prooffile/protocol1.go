// Package prooffile is what the parties signed, as replays and journals store it.
// Stored files must go on opening, so a field here may be added but never changed,
// whatever package proof does.
package prooffile

import (
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Record is the proof of a match on protocol 1.
type Record struct {
	Agreement Agreement                    `json:"agreement"`
	Salts     [2][sim.DeckSize]*proof.Salt `json:"salts"`
	Agreed    *Pair                        `json:"agreed"`
	Tail      [2][]SignedFrame             `json:"tail"`
	Disputed  *Pair                        `json:"disputed,omitempty"`
	Fault     *fault                       `json:"fault,omitempty"`
}

// Agreement is signed terms with both secrets revealed.
type Agreement struct {
	Terms      terms              `json:"terms"`
	Signatures [2]proof.Signature `json:"signatures"`
	Secrets    [2]proof.Digest    `json:"secrets"`
}

type terms struct {
	Protocol int32        `json:"protocol"`
	Rules    int32        `json:"rules"`
	Pack     proof.Digest `json:"pack"`
	Map      proof.Digest `json:"map"`
	Mode     string       `json:"mode"`
	Delay    sim.Tick     `json:"delay"`
	Parties  [2]party     `json:"parties"`
}

type party struct {
	Key    proof.Key `json:"key"`
	Name   string    `json:"name"`
	Level  int32     `json:"level"`
	Pledge pledge    `json:"pledge"`
}

type pledge struct {
	Secret proof.Digest               `json:"secret"`
	Slots  [sim.DeckSize]proof.Digest `json:"slots"`
}

type checkpoint struct {
	Tick      sim.Tick        `json:"tick"`
	Hash      sim.Hash        `json:"hash"`
	Chain     proof.Digest    `json:"chain"`
	Signature proof.Signature `json:"signature"`
}

// Pair is both seats' checkpoints for one tick.
type Pair [2]checkpoint

// SignedFrame is a frame on protocol 1.
type SignedFrame struct {
	frame
	Signature proof.Signature `json:"signature"`
}

type frame struct {
	Tick  sim.Tick `json:"tick"`
	Plays []play   `json:"plays"`
}

type play struct {
	Slot    int32    `json:"slot"`
	X       int32    `json:"x"`
	Y       int32    `json:"y"`
	Opening *opening `json:"opening,omitempty"`
}

type opening struct {
	Kind  sim.KindID  `json:"kind"`
	Trait sim.TraitID `json:"trait"`
	Salt  proof.Salt  `json:"salt"`
}

type fault struct {
	Seat   sim.Seat      `json:"seat"`
	Frames []SignedFrame `json:"frames"`
}

// convertAll converts each element of a list. It never returns nil, which JSON would write as null.
func convertAll[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = convert(list[i])
	}
	return converted
}

// RecordOf returns a record, which may be nil, as a file has it.
func RecordOf(r *proof.Record) *Record {
	if r == nil {
		return nil
	}
	f := &Record{Agreement: AgreementOf(&r.Agreement), Salts: r.Salts, Agreed: PairOf(r.Agreed), Disputed: PairOf(r.Disputed)}
	for seat, tail := range r.Tail {
		f.Tail[seat] = FramesOf(tail)
	}
	if r.Fault != nil {
		f.Fault = &fault{r.Fault.Seat, FramesOf(r.Fault.Frames)}
	}
	return f
}

// Read undoes [RecordOf].
func (f *Record) Read() *proof.Record {
	if f == nil {
		return nil
	}
	r := &proof.Record{Agreement: f.Agreement.Read(), Salts: f.Salts, Agreed: f.Agreed.Read(), Disputed: f.Disputed.Read()}
	for seat, tail := range f.Tail {
		r.Tail[seat] = ReadFrames(tail)
	}
	if f.Fault != nil {
		r.Fault = &proof.Fault{Seat: f.Fault.Seat, Frames: ReadFrames(f.Fault.Frames)}
	}
	return r
}

// AgreementOf returns an agreement as a file has it.
func AgreementOf(a *proof.Agreement) Agreement {
	t := &a.Terms
	stored := terms{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	for i, p := range t.Parties {
		stored.Parties[i] = party{p.Key, p.Name, p.Level, pledge(p.Pledge)}
	}
	return Agreement{stored, a.Signatures, a.Secrets}
}

// Read undoes [AgreementOf].
func (a *Agreement) Read() proof.Agreement {
	t := &a.Terms
	read := proof.Terms{Protocol: t.Protocol, Rules: t.Rules, Pack: t.Pack, Map: t.Map, Mode: t.Mode, Delay: t.Delay}
	for i, p := range t.Parties {
		read.Parties[i] = proof.Party{Key: p.Key, Name: p.Name, Level: p.Level, Pledge: proof.Pledge(p.Pledge)}
	}
	return proof.Agreement{Terms: read, Signatures: a.Signatures, Secrets: a.Secrets}
}

// PairOf returns a pair, which may be nil, as a file has it.
func PairOf(p *proof.Pair) *Pair {
	if p == nil {
		return nil
	}
	return &Pair{checkpoint(p[0]), checkpoint(p[1])}
}

// Read undoes [PairOf].
func (p *Pair) Read() *proof.Pair {
	if p == nil {
		return nil
	}
	return &proof.Pair{proof.Checkpoint(p[0]), proof.Checkpoint(p[1])}
}

// FramesOf returns signed frames as a file has them.
func FramesOf(frames []proof.Frame) []SignedFrame {
	return convertAll(frames, func(f proof.Frame) SignedFrame { return SignedFrame{writeFrame(f), f.Signature} })
}

// ReadFrames undoes [FramesOf].
func ReadFrames(frames []SignedFrame) []proof.Frame {
	return convertAll(frames, func(f SignedFrame) proof.Frame {
		read := f.read()
		read.Signature = f.Signature
		return read
	})
}

func writeFrame(f proof.Frame) frame {
	return frame{f.Tick, convertAll(f.Plays, func(p proof.Play) play { return play{p.Slot, p.X, p.Y, (*opening)(p.Opening)} })}
}

func (f frame) read() proof.Frame {
	return proof.Frame{Tick: f.Tick, Plays: convertAll(f.Plays, func(p play) proof.Play {
		return proof.Play{Slot: p.Slot, X: p.X, Y: p.Y, Opening: (*proof.Opening)(p.Opening)}
	})}
}
