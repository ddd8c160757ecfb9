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

// meet opens the lobby with the player at the other end of a connection. A host
// gives the answer to that player's hello.
func (p *Peer) meet(conn *link.Conn, name string, invited bool, answer []byte) {
	key := proof.Key(conn.PeerKey())
	p.state = inLobby
	p.status.Phase = InLobby
	p.showNames(name, key)
	if !invited {
		p.status.Lobby.Phrase = proof.Phrase(proof.KeyOf(p.player.Key), key)
	}
	p.protocol = lockstep.NewPeer(lockstep.Config{
		Party: p.party, Key: p.player.Key, Name: p.player.Name, PeerKey: key, PeerName: name, Random: rand.Reader,
	}, p.now())
	p.conns = p.newConns(key)
	p.conns.Add(conn, answer)
	p.lobby.Open(p.protocol, time.Now())
	p.reach.StopAdvert()
}

func (p *Peer) newConns(key proof.Key) *peerconn.Set {
	return peerconn.New(p.loop, key, peerconn.Events{
		Received: p.received, Switched: p.switched, Left: p.peerLeft, Lost: p.connectionLost, Refused: p.redialRefused,
	})
}

func (p *Peer) hello(role lockstep.Role) lockstep.Hello {
	return lockstep.Hello{Name: p.player.Name, Role: role}
}

// flush sends what the protocol has to say, as soon as the journal allows.
func (p *Peer) flush(now time.Time) {
	packets, conns := p.protocol.Flush(), p.conns
	p.keepJournal()
	p.journal.gate.Do(now, func() { conns.Send(packets...) })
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

// connectionLost ends a lobby. A match waits, and redials.
func (p *Peer) connectionLost() {
	p.opts.Log.Info("connection ended", "in_good_order", false)
	if p.state == inLobby {
		p.part(errors.New("the connection to the other player was lost"))
	}
}

func (p *Peer) redialRefused(refusal lockstep.Refusal) {
	if refusal == lockstep.NothingToResume && (p.match.Recovering() || p.match.End() != nil) {
		p.notify("The other player's game has already given this match up.")
		_ = p.protocol.Lost() // during a match this shows in its end
	}
}

// hangUp says goodbye to the other player, if there is one.
func (p *Peer) hangUp() {
	if p.state == alone {
		return
	}
	p.protocol.Leave()
	p.flush(time.Now())
	p.closeJournal()
	p.conns.Close()
	p.lobby.Close()
	p.conns, p.protocol = nil, nil
	p.state = alone
}

// part ends things with the other player. A host then waits for another.
func (p *Peer) part(cause error) {
	done := p.state == resigning || p.opts.Headless && p.status.Round > 0
	p.hangUp()
	switch {
	case done:
		p.close(nil)
	case p.isHost():
		p.notify(Sentence(cause))
		p.awaitGuest()
	default:
		p.close(cause)
	}
}
