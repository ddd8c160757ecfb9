package lockstep

import (
	"errors"
	"fmt"

	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire1"
	"bridgehead/net/proof"
)

// Protocol is the newest version of the messages.
const Protocol = 1

// The largest messages that a link need carry, in bytes.
const (
	MaxHelloSize    = 512
	MaxMessageSize  = codec.MaxSize
	maxDatagramSize = 1000
)

// Role is why one end has dialled the other.
type Role int32

// The roles.
const (
	Playing Role = iota
	Watching
	Resuming
)

// Hello is the first message in each direction of a connection.
type Hello struct {
	Name   string
	Role   Role
	Secret proof.Salt // from the invite, or zero
}

// Encode returns the hello on protocol 1.
func (h Hello) Encode() []byte {
	return codec.Encode(&wire1.Hello{Protocol: protocol1, Rules: protocol1Rules, Name: h.Name, Role: int32(h.Role), Secret: h.Secret})
}

// Refusal is why a hello was turned down.
type Refusal int32

// The refusals.
const (
	MatchFull Refusal = iota + 1
	InviteOnly
	NoSpectators
	TooManySpectators
	NothingToResume
)

// Encode returns the message that answers a hello with the refusal.
func (r Refusal) Encode() []byte { return codec.Encode(&wire1.Refuse{Code: int32(r)}) }

// Error explains the refusal to whoever was refused.
func (r Refusal) Error() string {
	switch r {
	case MatchFull:
		return "the match is full; you may be able to watch it"
	case InviteOnly:
		return "the host admits invited players only; ask for its current invite"
	case NoSpectators:
		return "the host has turned spectators off"
	case TooManySpectators:
		return "the match has as many spectators as it can take; try again later"
	case NothingToResume:
		return "the other side has no match to resume with this player"
	}
	return fmt.Sprintf("the host refused, with code %d; it may run a newer build", int32(r))
}

// VersionError says that the other end plays another version of the game.
type VersionError struct {
	what         string // "protocol" or "rules"
	ours, theirs int32
}

func (e *VersionError) Error() string {
	who := "they need"
	if e.theirs > e.ours {
		who = "you need"
	}
	return fmt.Sprintf("the other side has %s version %d and this build has %d; %s a newer build", e.what, e.theirs, e.ours, who)
}

// ReadHello reads the first message from the other end. Its error may be a
// [Refusal] or a [*VersionError].
func ReadHello(data []byte) (Hello, error) {
	m, _ := wire1.Kinds.Decode(data)
	switch m := m.(type) {
	case *wire1.Refuse:
		return Hello{}, Refusal(m.Code)
	case *wire1.Hello:
		switch {
		case m.Protocol != protocol1:
			return Hello{}, &VersionError{"protocol", protocol1, m.Protocol}
		case m.Rules != protocol1Rules:
			return Hello{}, &VersionError{"rules", protocol1Rules, m.Rules}
		case m.Role >= int32(Playing) && m.Role <= int32(Resuming):
			return Hello{proof.CleanName(m.Name), Role(m.Role), m.Secret}, nil
		}
	}
	return Hello{}, errors.New("the other side does not speak Bridgehead's protocol")
}
