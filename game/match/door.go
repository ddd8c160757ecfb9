package match

import (
	"crypto/subtle"
	"errors"
	"slices"
	"sync"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// maxCallers bounds the connections that have not yet said who they are. The
// oldest makes way for a new one, so idlers cannot keep a real player out.
const maxCallers = 64

// door answers callers on an endpoint until that closes.
func (p *Peer) door(e *link.Endpoint) {
	var mu sync.Mutex
	var callers []*link.Conn
	for conn, err := e.Accept(p.ctx); err == nil; conn, err = e.Accept(p.ctx) {
		mu.Lock()
		if callers = append(callers, conn); len(callers) > maxCallers {
			go callers[0].Abort()
			callers = callers[1:]
		}
		mu.Unlock()
		go func(conn *link.Conn) {
			timeout := time.AfterFunc(helloTime, conn.Abort)
			data, err := conn.Read(lockstep.MaxHelloSize)
			timeout.Stop()
			mu.Lock()
			callers = slices.DeleteFunc(callers, func(c *link.Conn) bool { return c == conn })
			mu.Unlock()
			if err != nil {
				conn.Abort()
			} else {
				p.greet(conn, data)
			}
		}(conn)
	}
}

func (p *Peer) hello(role lockstep.Role) lockstep.Hello {
	return lockstep.Hello{Name: p.player.Name, Role: role}
}

func (p *Peer) greet(conn *link.Conn, data []byte) {
	hello, err := lockstep.ReadHello(data)
	if other := new(lockstep.VersionError); errors.As(err, &other) {
		p.post(func() { p.notify("A player could not join: " + other.Error() + ".") })
		turnAway(conn, p.hello(lockstep.Playing).Encode()) // from which the caller sees the difference too
		return
	}
	if err != nil || !p.post(func() { p.admit(conn, hello) }) {
		conn.Abort()
	}
}

func turnAway(conn *link.Conn, answer []byte) {
	defer time.AfterFunc(helloTime, conn.Abort).Stop()
	_ = conn.Write(answer) // a caller that will not listen loses only the reason
	conn.Close()
}

// admit decides on a caller that has said hello.
func (p *Peer) admit(conn *link.Conn, hello lockstep.Hello) {
	invited := subtle.ConstantTimeCompare(hello.Secret[:], p.hosting.Secret[:]) == 1
	refusal := p.refusal(hello.Role, invited, p.peer != nil && proof.Key(conn.PeerKey()) == p.peerKey)
	if refusal != 0 {
		p.opts.Log.Info("caller refused", "code", int(refusal))
		go turnAway(conn, refusal.Encode())
		return
	}
	answer := p.hello(hello.Role).Encode()
	switch hello.Role {
	case lockstep.Watching:
		p.gallery.seat(conn, answer)
	case lockstep.Resuming:
		p.addLine(conn).send(lockstep.Packet{Data: answer})
		p.peer.Match().Reconnected()
	case lockstep.Playing:
		p.meet(conn, hello.Name, invited).send(lockstep.Packet{Data: answer})
		p.peer.Offer(p.terms.offer())
	}
}

func (p *Peer) refusal(role lockstep.Role, invited, opponent bool) lockstep.Refusal {
	switch {
	case role == lockstep.Resuming && opponent && p.live:
		return 0
	case role == lockstep.Resuming:
		return lockstep.NothingToResume
	case p.hosting.Private && !invited:
		return lockstep.InviteOnly
	case role == lockstep.Watching && (p.party != proof.Host || p.hosting.NoSpectators):
		return lockstep.NoSpectators
	case role == lockstep.Watching && p.gallery.count() >= maxSpectators:
		return lockstep.TooManySpectators
	case role == lockstep.Playing && (p.party != proof.Host || p.peer != nil || p.quitting()):
		return lockstep.MatchFull
	}
	return 0
}
