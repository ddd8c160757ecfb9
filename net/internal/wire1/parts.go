package wire1

import (
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// These are the structs inside messages. Each stands for the type of package
// proof that has its name, which is thus free to grow.

// Pledge is a player's commitments.
type Pledge struct {
	Secret proof.Digest
	Slots  [sim.DeckSize]proof.Digest
}

// Opening discloses a deck slot.
type Opening struct {
	Kind  sim.KindID
	Trait sim.TraitID
	Salt  proof.Salt
}

// Play is one input in a frame.
type Play struct {
	Slot, X, Y int32
	Opening    *Opening
}

// Frame is one seat's signed plays for one tick.
type Frame struct {
	Tick      sim.Tick
	Plays     []Play
	Signature proof.Signature
}

// SignedHash stands for proof.Checkpoint.
type SignedHash struct {
	Tick      sim.Tick
	Hash      sim.Hash
	Chain     proof.Digest
	Signature proof.Signature
}

// Pair is both seats' checkpoints for one tick.
type Pair [2]SignedHash

// Fault is the evidence of an offence.
type Fault struct {
	Seat   sim.Seat
	Frames []Frame
}

// Party is one player in the terms.
type Party struct {
	Key    proof.Key
	Name   string
	Level  int32
	Pledge Pledge
}

// Terms is all that the players agree on before a match.
type Terms struct {
	Protocol, Rules int32
	Pack, Map       proof.Digest
	Mode            string
	Delay           sim.Tick
	Parties         [2]Party
}

// Agreement is signed terms with both secrets revealed.
type Agreement struct {
	Terms      Terms
	Signatures [2]proof.Signature
	Secrets    [2]proof.Digest
}
