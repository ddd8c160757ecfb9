package room

import (
	"slices"
	"time"

	"bridgehead/game/internal/accept"
	"bridgehead/game/internal/peerconn"
	"bridgehead/game/internal/spectators"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// maxIdlePackets is far more than a caller has reason to send while it waits in the queue.
const maxIdlePackets = 1000

// caller is a player's link to the room. It is in the queue or in one match, and plays once.
type caller struct {
	room  *Room
	name  string
	conns *peerconn.Set
	match *match // nil in the queue
	party int    // which of that match's links it is

	idlePackets int
}

func (r *Room) newCaller(key proof.Key, name string) *caller {
	c := &caller{room: r, name: name}
	c.conns = peerconn.New(r.cfg.Loop, key, peerconn.Events{Received: c.received, Switched: c.switched, Left: c.gone, Lost: c.gone})
	return c
}

func (c *caller) received(packet lockstep.Packet) {
	if c.match != nil {
		packet.Party = c.party
		c.match.receive(packet)
		return
	}
	c.idlePackets++
	if c.idlePackets > maxIdlePackets {
		c.gone()
	}
}

func (c *caller) switched(*link.Conn) {
	if m := c.match; m != nil {
		m.protocol.Reconnected(c.party)
		m.due = time.Time{}
	}
}

// gone takes a caller out of the queue. Once it is seated, its match sees to it.
func (c *caller) gone() {
	if c.match == nil {
		c.conns.Close()
		c.room.queue = slices.DeleteFunc(c.room.queue, func(other *caller) bool { return other == c })
	}
}

// greet reads a caller's first message. It runs on that caller's goroutine.
func (r *Room) greet(conn *link.Conn, data []byte) {
	hello, err := accept.ReadHello(conn, data, r.cfg.Name)
	if err != nil {
		return
	}
	posted := r.cfg.Loop.Post(func() { r.admit(conn, hello) })
	if !posted {
		conn.Abort()
	}
}

func (r *Room) admit(conn *link.Conn, hello lockstep.Hello) {
	key := proof.Key(conn.PeerKey())
	if refusal := r.refusal(hello, key); refusal != 0 {
		r.cfg.Log.Info("caller refused", "code", int(refusal))
		accept.Refuse(conn, refusal)
		return
	}
	switch hello.Role {
	case lockstep.Watching:
		r.audience.add(conn, r.hello(hello))
	case lockstep.Resuming:
		r.resumer(hello, key).conns.Add(conn, r.hello(hello))
	case lockstep.Playing:
		c := r.newCaller(key, hello.Name)
		c.conns.Add(conn, r.hello(hello))
		r.queue = append(r.queue, c)
	}
}

// refusal returns why a caller may not come in, or zero.
func (r *Room) refusal(hello lockstep.Hello, key proof.Key) lockstep.Refusal {
	role, doors := hello.Role, r.Reach.Status().Doors
	switch {
	case hello.Protocol < refereeProtocol:
		return lockstep.UpdateTheGame
	case role == lockstep.Resuming && r.resumer(hello, key) != nil:
		return 0
	case role == lockstep.Resuming:
		return lockstep.NothingToResume
	case doors.Private && !r.Reach.Invited(hello.Secret):
		return lockstep.InviteOnly
	case int(hello.Rules) < r.cfg.Terms.RulesVersion():
		return lockstep.UpdateTheGame
	case role == lockstep.Playing && key.Weak(): // no charter can hold it, so it would only spoil another caller's lobby
		return lockstep.MatchFull
	case role == lockstep.Watching && doors.NoSpectators:
		return lockstep.NoSpectators
	case role == lockstep.Watching && r.audience.count() >= spectators.Max:
		return lockstep.TooManySpectators
	case role == lockstep.Playing && len(r.queue) >= MaxQueued:
		return lockstep.MatchFull
	}
	return 0
}

// resumer returns the link that a hello asks to resume, if it is that key's.
func (r *Room) resumer(hello lockstep.Hello, key proof.Key) *caller {
	for _, m := range r.matches {
		if m.state == closed || !m.protocol.Bound() || m.protocol.ResumeHello().Match != hello.Match {
			continue
		}
		if hello.Party >= 0 && hello.Party < len(m.callers) && m.callers[hello.Party].conns.Key() == key {
			return m.callers[hello.Party]
		}
	}
	return nil
}
