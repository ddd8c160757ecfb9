// Package wire1 is the messages of protocol 1. The order of every struct's
// fields is its layout on the wire, so nothing here may ever change.
package wire1

import (
	"bridgehead/net/internal/codec"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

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
	ID      string
	Version int32
	Digest  proof.Digest
	Text    string
}

// Offer is the match that the host proposes.
type Offer struct {
	Serial int32 // grows with every offer on a connection
	Pack   Content
	Map    Content
	Mode   string
	Levels [2]int32 // by party
	Speed  int32
}

// Ready accepts an offer with a sealed deck, or with no Pledge takes that back.
type Ready struct {
	Serial int32
	Pledge *Pledge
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
	Serial, Life int32    // the offer's serial, and how many times the sender has restarted
	Held         sim.Tick // how many of the receiver's frames the sender has
	First, Count sim.Tick
	Frames       []Frame
	Clock, Lead  int32 // the sender's clock, and how far ahead it seems, in hundredths of a second
}

// Checkpoint is the sender's signed hash of the State at a tick.
type Checkpoint struct {
	Life       int32
	Checkpoint SignedHash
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
	Count  sim.Tick
	Frames []Frame
}

// History is all that the sender knows of the match, for a peer that has restarted.
type History struct {
	Life, For int32 // the sender's life, and the receiver's
	Logs      [2]Log
	Agreed    *Pair
}

// Begin starts a match for a spectator.
type Begin struct {
	Offer     Offer
	Agreement Agreement
}

// Turns gives a spectator both seats' frames from where the last left off.
type Turns struct {
	Until  sim.Tick
	Frames [2][]Frame
}

// Agreed gives a spectator a checkpoint that both players signed.
type Agreed struct{ Pair Pair }

// End tells a spectator that no more is coming, with the evidence of a void.
type End struct {
	Disputed *Pair
	Fault    *Fault
}

// Kind implements codec.Message, here and below.
func (*Hello) Kind() int      { return 0 }
func (*Refuse) Kind() int     { return 1 }
func (*Offer) Kind() int      { return 2 }
func (*Ready) Kind() int      { return 3 }
func (*Propose) Kind() int    { return 4 }
func (*Accept) Kind() int     { return 5 }
func (*Reveal) Kind() int     { return 6 }
func (*Emote) Kind() int      { return 7 }
func (*Bye) Kind() int        { return 8 }
func (*Frames) Kind() int     { return 9 }
func (*Checkpoint) Kind() int { return 10 }
func (*Done) Kind() int       { return 11 }
func (*Resume) Kind() int     { return 12 }
func (*History) Kind() int    { return 13 }
func (*Begin) Kind() int      { return 14 }
func (*Turns) Kind() int      { return 15 }
func (*Agreed) Kind() int     { return 16 }
func (*End) Kind() int        { return 17 }

// Kinds decodes protocol 1.
var Kinds = codec.Kinds{
	(*Hello)(nil), (*Refuse)(nil), (*Offer)(nil), (*Ready)(nil), (*Propose)(nil), (*Accept)(nil),
	(*Reveal)(nil), (*Emote)(nil), (*Bye)(nil), (*Frames)(nil), (*Checkpoint)(nil), (*Done)(nil),
	(*Resume)(nil), (*History)(nil), (*Begin)(nil), (*Turns)(nil), (*Agreed)(nil), (*End)(nil),
}
