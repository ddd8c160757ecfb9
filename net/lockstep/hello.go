package lockstep

import (
	"errors"
	"fmt"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Protocol is the version of the messages. Peers must have the same one.
const Protocol = 1

// The largest messages that a link need carry, in bytes.
const (
	MaxHelloSize    = 512
	MaxMessageSize  = wire.MaxSize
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

// Encode returns the hello with this build's versions.
func (h Hello) Encode() []byte {
	return wire.Encode(&wire.Hello{Protocol: Protocol, Rules: sim.RulesVersion, Name: h.Name, Role: int32(h.Role), Secret: h.Secret})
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
func (r Refusal) Encode() []byte { return wire.Encode(&wire.Refuse{Code: int32(r)}) }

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
	m, _ := wire.Decode(data)
	switch m := m.(type) {
	case *wire.Refuse:
		return Hello{}, Refusal(m.Code)
	case *wire.Hello:
		switch {
		case m.Protocol != Protocol:
			return Hello{}, &VersionError{"protocol", Protocol, m.Protocol}
		case m.Rules != sim.RulesVersion:
			return Hello{}, &VersionError{"rules", sim.RulesVersion, m.Rules}
		case m.Role >= int32(Playing) && m.Role <= int32(Resuming):
			return Hello{proof.CleanName(m.Name), Role(m.Role), m.Secret}, nil
		}
	}
	return Hello{}, errors.New("the other side does not speak Bridgehead's protocol")
}
