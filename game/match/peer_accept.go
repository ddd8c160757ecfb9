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
	hello, err := lockstep.ReadHello(data)
	var otherVersion *lockstep.VersionError
	switch {
	case errors.As(err, &otherVersion):
		p.loop.Post(func() { p.notify("A player could not join: " + otherVersion.Error() + ".") })
		accept.Refuse(conn, p.hello(lockstep.Playing).Encode()) // from which the caller sees the difference too
	case err != nil:
		conn.Abort()
	default:
		posted := p.loop.Post(func() { p.admit(conn, hello) })
		if !posted {
			conn.Abort()
		}
	}
}

// admit decides on a caller that has said hello.
func (p *Peer) admit(conn *link.Conn, hello lockstep.Hello) {
	invited := p.reach.Invited(hello.Secret)
	if refusal := p.refusal(hello.Role, proof.Key(conn.PeerKey()), invited); refusal != 0 {
		p.opts.Log.Info("caller refused", "code", int(refusal))
		accept.Refuse(conn, refusal.Encode())
		return
	}
	answer := p.hello(hello.Role).Encode()
	switch hello.Role {
	case lockstep.Watching:
		p.spectators.Add(conn, answer)
	case lockstep.Resuming:
		p.conns.Add(conn, answer)
	case lockstep.Playing:
		p.hangUp() // on the caller's own earlier self, if that still holds the seat
		p.meet(conn, hello.Name, invited, answer)
	}
}

// refusal returns why a caller may not come in, or zero.
func (p *Peer) refusal(role lockstep.Role, caller proof.Key, invited bool) lockstep.Refusal {
	doors := p.reach.Status().Doors
	seated := p.state != alone && caller == p.conns.Key()
	seatFree := p.state == alone || p.state == inLobby && seated
	switch {
	case role == lockstep.Resuming && seated && p.state.inMatch():
		return 0
	case role == lockstep.Resuming:
		return lockstep.NothingToResume
	case doors.Private && !invited:
		return lockstep.InviteOnly
	case role == lockstep.Watching && (!p.isHost() || doors.NoSpectators):
		return lockstep.NoSpectators
	case role == lockstep.Watching && p.spectators.Count() >= spectators.Max:
		return lockstep.TooManySpectators
	case role == lockstep.Playing && (!p.isHost() || !seatFree):
		return lockstep.MatchFull
	}
	return 0
}
