package match

import (
	"errors"

	"bridgehead/game/internal/accept"
	"bridgehead/game/internal/spectators"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// greet reads a caller's first message. It runs on that caller's goroutine.
func (p *Peer) greet(conn *link.Conn, data []byte) {
	hello, err := accept.ReadHello(conn, data, p.player.Name)
	if other, ok := errors.AsType[*lockstep.VersionError](err); ok {
		p.loop.Post(func() { p.notify("A player could not join: " + other.Error() + ".") })
	}
	if err != nil {
		return
	}
	posted := p.loop.Post(func() { p.admit(conn, hello) })
	if !posted {
		conn.Abort()
	}
}

// admit decides on a caller that has said hello.
func (p *Peer) admit(conn *link.Conn, hello lockstep.Hello) {
	invited := p.reach.Invited(hello.Secret)
	if refusal := p.refusal(hello, proof.Key(conn.PeerKey()), invited); refusal != 0 {
		p.opts.Log.Info("caller refused", "code", int(refusal))
		accept.Refuse(conn, refusal)
		return
	}
	answer := lockstep.Hello{Name: p.player.Name, Role: hello.Role, Protocol: hello.Protocol}.Encode()
	switch hello.Role {
	case lockstep.Watching:
		p.spectators.Add(conn, answer)
	case lockstep.Resuming:
		p.conns.Add(conn, answer)
	case lockstep.Playing:
		p.hangUp() // on the caller's own earlier self, if that still holds the seat
		hello.Referee = false
		p.meet(conn, hello, invited, answer)
	}
}

// refusal returns why a caller may not come in, or zero.
func (p *Peer) refusal(hello lockstep.Hello, caller proof.Key, invited bool) lockstep.Refusal {
	role, doors := hello.Role, p.reach.Status().Doors
	seated := p.state != alone && caller == p.remote.key
	seatFree := p.state == alone || p.state == inLobby && seated && !p.protocol.Bound()
	switch {
	case role == lockstep.Resuming && seated && p.protocol.Bound() && hello.Protocol == p.remote.protocol:
		return 0
	case role == lockstep.Resuming:
		return lockstep.NothingToResume
	case doors.Private && !invited:
		return lockstep.InviteOnly
	case role == lockstep.Watching && (!p.isHost() || doors.NoSpectators):
		return lockstep.NoSpectators
	case role == lockstep.Watching && p.spectators.Count() >= spectators.Max:
		return lockstep.TooManySpectators
	case role == lockstep.Watching && p.state != alone && hello.Protocol < p.remote.protocol:
		return lockstep.UpdateTheGame
	case role == lockstep.Playing && (!p.isHost() || !seatFree):
		return lockstep.MatchFull
	}
	return 0
}
