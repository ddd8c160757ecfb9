package match

import (
	"crypto/rand"
	"errors"
	"time"

	"bridgehead/game/internal/peerconn"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

// meet opens the lobby with the player or the room at the other end of a
// connection, which has said hello. A host gives the answer to that.
func (p *Peer) meet(conn *link.Conn, hello lockstep.Hello, invited bool, answer []byte) {
	key := proof.Key(conn.PeerKey())
	p.state = inLobby
	p.status.Phase = InLobby
	p.protocol = lockstep.NewPeer(lockstep.Config{
		Party: p.party, Key: p.player.Key, Name: p.player.Name, PeerKey: key, PeerName: hello.Name, Random: rand.Reader, Protocol: hello.Protocol,
	}, p.now())
	p.introduce(remote{key: key, name: hello.Name, protocol: hello.Protocol, referee: hello.Referee, invited: invited})
	p.conns.Add(conn, answer)
	p.lobby.Meet(int(hello.Rules))
	p.lobby.Open(p.protocol, time.Now())
	p.reach.StopAdvert()
}

// remote is who is at the other end of the link.
type remote struct {
	key      proof.Key
	name     string
	protocol int
	referee  bool // it is a room, and the opponent is whoever it seats
	invited  bool // an invite has vouched for it
}

// introduce starts the link to a remote, with no connection yet.
func (p *Peer) introduce(r remote) {
	p.remote = r
	p.status.Lobby = Lobby{}
	p.conns = peerconn.New(p.loop, r.key, peerconn.Events{
		Received: p.received, Switched: p.switched, Left: p.peerLeft, Lost: p.connectionLost, Refused: p.redialRefused,
	})
	p.spectators.Require(r.protocol)
	if r.protocol == 1 {
		p.notify("The other side has an older version of the game, so this match proves less: its replay cannot show that no play was left out.")
	}
}

// flush sends what the protocol has to say, as soon as the journal allows.
func (p *Peer) flush(now time.Time) {
	packets, conns := p.protocol.Flush(), p.conns
	p.keepJournal()
	p.journal.Do(now, func() { conns.Send(packets...) })
}

// redial calls the other end again if the protocol wants that.
func (p *Peer) redial(now time.Time) {
	p.conns.Redial(now, p.protocol.WantsRedial(remoteParty), p.protocol.ResumeHello)
}

func (p *Peer) received(packet lockstep.Packet) {
	if p.state == starting && packet.Datagram {
		p.match.heard = true
	}
	if err := p.protocol.Receive(p.now(), packet); err != nil {
		p.lobbyFailed(err)
	}
}

// lobbyFailed takes an error of the protocol's, which has one only outside a
// match. A match that has just ended there may still have to be recorded here.
func (p *Peer) lobbyFailed(cause error) {
	if p.state.inMatch() {
		_ = p.protocol.Lost() // it gives the error again, in the lobby
	} else {
		p.part(cause)
	}
}

func (p *Peer) switched(conn *link.Conn) {
	p.reach.Use(conn)
	p.status.Lobby.Path = p.reach.Describe(conn)
	p.opts.Log.Info("connected", "path", p.status.Lobby.Path)
	p.protocol.Reconnected(remoteParty)
}

func (p *Peer) peerLeft() {
	p.opts.Log.Info("connection ended", "in_good_order", true)
	if err := p.protocol.Lost(); err != nil {
		p.lobbyFailed(err)
	}
}

// connectionLost only logs. A lobby ends when it next advances; a side that has signed waits, and redials.
func (p *Peer) connectionLost() { p.opts.Log.Info("connection ended", "in_good_order", false) }

func (p *Peer) redialRefused(refusal lockstep.Refusal) {
	// In a direct match that is going on, a stall is left to run out by itself.
	goingOn := p.state.inMatch() && !p.remote.referee && !p.match.Recovering() && p.match.End() == nil
	if refusal != lockstep.NothingToResume || goingOn {
		return
	}
	if p.remote.referee {
		p.notify("The room no longer has this match.")
	} else {
		p.notify("The other player's game has already given this match up.")
	}
	if err := p.protocol.Lost(); err != nil {
		p.lobbyFailed(err)
	}
}

// hangUp says goodbye to the other end, if there is one.
func (p *Peer) hangUp() {
	if p.state == alone {
		return
	}
	p.protocol.Leave()
	p.flush(time.Now())
	p.removeJournal()
	p.conns.Close()
	p.lobby.Close()
	p.conns, p.protocol = nil, nil
	p.state = alone
}

var errRoomLeft = errors.New("the room has closed, or has given the seat up after waiting too long for this side to be ready")

// part ends things with the other end. A host then waits for another guest.
func (p *Peer) part(cause error) {
	done := p.state == resigning || p.opts.Headless && p.status.Round > 0
	p.hangUp()
	switch {
	case done:
		p.close(nil)
	case p.isHost():
		p.notify(Sentence(cause))
		p.awaitGuest()
	case p.remote.referee && errors.Is(cause, lockstep.ErrLeft):
		p.close(errRoomLeft)
	default:
		p.close(cause)
	}
}
