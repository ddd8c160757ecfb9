// Package wire is the messages that peers exchange, and their msgpack form: an
// array of the message's kind and an array of its fields, in order. It checks
// shape and size; what a message may say is for package lockstep to judge.
package wire

import (
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Message is a pointer to one of this package's message types.
type Message interface{ kind() int32 }

// Hello opens every connection, from both ends. Its layout is frozen, so that
// any two builds can tell each other how they differ.
type Hello struct {
	Protocol, Rules int32
	Name            string
	Role            int32
	Secret          proof.Salt // from the invite, or zero
}

// Refuse turns a Hello down. Its layout is frozen too.
type Refuse struct{ Code int32 }

// Content names a pack or a map, and holds its text unless it is built in.
type Content struct {
	ID      string       `json:"id"`
	Version int32        `json:"version"`
	Digest  proof.Digest `json:"digest"`
	Text    string       `json:"text"`
}

// Offer is the match that the host proposes.
type Offer struct {
	Serial int32    `json:"serial"` // grows with every offer on a connection
	Pack   Content  `json:"pack"`
	Map    Content  `json:"map"`
	Mode   string   `json:"mode"`
	Levels [2]int32 `json:"levels"` // by party
	Speed  int32    `json:"speed"`
}

// Ready accepts an offer with a sealed deck, or with no Pledge takes that back.
type Ready struct {
	Serial int32
	Pledge *proof.Pledge
}

// Propose is the host's signature of the terms, once both are ready.
type Propose struct {
	Match     proof.Digest
	Delay     sim.Tick
	Signature proof.Signature
}

// Accept is the guest's signature of the terms, and its secret.
type Accept struct {
	Signature proof.Signature
	Secret    proof.Digest
}

// Reveal is the host's secret. The match begins with it.
type Reveal struct{ Secret proof.Digest }

// Emote is a gesture from a fixed list.
type Emote struct{ Index int32 }

// Bye says that the sender is leaving for good.
type Bye struct{}

// Frames is the only datagram. It holds the sender's frames for Count ticks
// from First, of which only those with plays are written out.
type Frames struct {
	Serial, Life int32
	Held         sim.Tick // how many of the receiver's frames the sender has
	First, Count sim.Tick
	Frames       []proof.Frame
	Clock, Lead  int32 // the sender's clock, and how far ahead it seems, in hundredths of a second
}

// Checkpoint is the sender's word on a tick.
type Checkpoint struct {
	Life       int32
	Checkpoint proof.Checkpoint
}

// Done says that the sender has all it needs of the match.
type Done struct{ Serial int32 }

// Resume opens every connection that is made during a match.
type Resume struct {
	Match     proof.Digest
	Life      int32 // how many times the sender has restarted
	Restarted bool  // it needs a History
	Agreed    sim.Tick
}

// Log is one seat's frames for the first Count ticks.
type Log struct {
	Count  sim.Tick      `json:"count"`
	Frames []proof.Frame `json:"frames"`
}

// History is all that the sender knows of the match, for a peer that has restarted.
type History struct {
	Life, For int32 // the sender's life, and the receiver's
	Logs      [2]Log
	Agreed    *proof.Pair
}

// Begin starts a match for a spectator.
type Begin struct {
	Offer     Offer
	Agreement proof.Agreement
}

// Turns gives a spectator both seats' frames from where the last left off.
type Turns struct {
	Until  sim.Tick
	Frames [2][]proof.Frame
}

// Agreed gives a spectator a checkpoint that both players signed.
type Agreed struct{ Pair proof.Pair }

// End tells a spectator that no more is coming, with the evidence of a void.
type End struct {
	Disputed *proof.Pair
	Fault    *proof.Fault
}

func (*Hello) kind() int32      { return 0 }
func (*Refuse) kind() int32     { return 1 }
func (*Offer) kind() int32      { return 2 }
func (*Ready) kind() int32      { return 3 }
func (*Propose) kind() int32    { return 4 }
func (*Accept) kind() int32     { return 5 }
func (*Reveal) kind() int32     { return 6 }
func (*Emote) kind() int32      { return 7 }
func (*Bye) kind() int32        { return 8 }
func (*Frames) kind() int32     { return 9 }
func (*Checkpoint) kind() int32 { return 10 }
func (*Done) kind() int32       { return 11 }
func (*Resume) kind() int32     { return 12 }
func (*History) kind() int32    { return 13 }
func (*Begin) kind() int32      { return 14 }
func (*Turns) kind() int32      { return 15 }
func (*Agreed) kind() int32     { return 16 }
func (*End) kind() int32        { return 17 }

// prototypes holds a nil pointer of each type, by kind.
var prototypes = [...]Message{
	(*Hello)(nil), (*Refuse)(nil), (*Offer)(nil), (*Ready)(nil), (*Propose)(nil), (*Accept)(nil),
	(*Reveal)(nil), (*Emote)(nil), (*Bye)(nil), (*Frames)(nil), (*Checkpoint)(nil), (*Done)(nil),
	(*Resume)(nil), (*History)(nil), (*Begin)(nil), (*Turns)(nil), (*Agreed)(nil), (*End)(nil),
}
