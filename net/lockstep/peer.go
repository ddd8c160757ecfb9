package lockstep

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"time"

	"bridgehead/net/internal/wire"
	"bridgehead/net/proof"
)

// Config is who is at each end, once hellos have been exchanged.
type Config struct {
	Party    int // proof.Host or proof.Guest
	Key      ed25519.PrivateKey
	Name     string
	PeerKey  proof.Key
	PeerName string
	Random   io.Reader // for secrets and salts
}

// Packet is a message to send. One that is not a datagram goes on the
// connection's stream, where it must arrive in order or not at all.
type Packet struct {
	Data     []byte
	Datagram bool
}

// Emotes is how many gestures there are.
const Emotes = 6

// A peer may send messagesPerSecond for each multiple of speed, with a burst of
// messageBurst; an honest one sends about 21. Costlier messages count for more.
const (
	messagesPerSecond = 200
	messageBurst      = 2000
	resumeCost        = 50
	emoteGap          = time.Second
)

// Peer is one player's end of the protocol: a lobby, then a match, and the
// lobby again for a rematch. After each call of Receive or Advance, the caller
// runs the turns of [Peer.Match] and sends what [Peer.Flush] returns.
type Peer struct {
	lobby
	match     *Match
	now       time.Duration
	credit    time.Duration // for messages; one costs a second over the rate
	emotes    []int
	nextEmote time.Duration
	left      bool
}

// ErrLeft is the error of a lobby that the other side has left.
var ErrLeft = errors.New("the other player left")

// NewPeer returns an end that is in the lobby.
func NewPeer(cfg Config, now time.Duration) *Peer {
	return &Peer{lobby: lobby{cfg: cfg, out: new(outbox)}, now: now, credit: messageBurst * time.Second}
}

// Match returns the match in progress or just ended, or nil before the first.
func (p *Peer) Match() *Match { return p.match }

func (p *Peer) playing() bool { return p.match != nil && !p.match.Finished() }

// Receive takes a message from the other end. An error means that the lobby is
// over and says why; during a match, trouble shows in the match's end instead.
func (p *Peer) Receive(now time.Duration, packet Packet) error {
	p.pass(now)
	if packet.Datagram && !p.spend(1) {
		return nil
	}
	m, err := wire.Decode(packet.Data)
	_, isFrames := m.(*wire.Frames)
	_, isResume := m.(*wire.Resume)
	switch {
	case err != nil:
	case isFrames != packet.Datagram:
		err = errors.New("a message came by the wrong channel")
	case !packet.Datagram && !p.spend(1) || isResume && !p.spend(resumeCost):
		err = fmt.Errorf("it sent more than %d messages a second", messagesPerSecond)
	default:
		err = p.dispatch(m)
	}
	if err != nil && p.playing() {
		p.match.breach(err)
		return nil
	}
	if err != nil && !errors.Is(err, ErrLeft) {
		err = fmt.Errorf("the other side broke the protocol: %w", err)
	}
	return err
}

func (p *Peer) dispatch(m wire.Message) error {
	switch m := m.(type) {
	case *wire.Emote:
		if m.Index >= 0 && m.Index < Emotes && p.now >= p.nextEmote {
			p.emotes, p.nextEmote = append(p.emotes, int(m.Index)), p.now+emoteGap
		}
		return nil
	case *wire.Bye:
		return p.Lost()
	case *wire.Frames, *wire.Checkpoint, *wire.Done, *wire.Resume, *wire.History:
		if p.playing() {
			return p.match.receive(m)
		}
		return nil // early or late, for the first datagrams outrun the stream
	}
	agreed, err := p.receive(p.now, m)
	if agreed != nil {
		p.match = newMatch(p.cfg.Key, *agreed, p.content, p.out, p.now)
	}
	return err
}

// Lost says that the other side has closed the connection for good.
func (p *Peer) Lost() error {
	p.left = true
	if p.playing() {
		p.match.gone = true
		return nil
	}
	return ErrLeft
}

// Advance tells the time and the link's round trip. Its error is as Receive's.
func (p *Peer) Advance(now, roundTrip time.Duration) error {
	p.pass(now)
	if p.playing() {
		return nil
	}
	if p.left {
		return ErrLeft
	}
	return p.advance(now, roundTrip)
}

func (p *Peer) pass(now time.Duration) {
	rate := messagesPerSecond * time.Duration(max(p.offer.Speed, 1))
	p.credit = min(p.credit+(now-p.now)*rate, messageBurst*time.Second)
	p.now = now
	if p.playing() {
		p.match.advance(now)
	}
}

func (p *Peer) spend(messages time.Duration) bool {
	if p.credit < messages*time.Second {
		return false
	}
	p.credit -= messages * time.Second
	return true
}

// Emote sends a gesture.
func (p *Peer) Emote(index int) { p.out.send(&wire.Emote{Index: int32(index)}) }

// TakeEmotes returns the gestures received since the last call, at most one a second.
func (p *Peer) TakeEmotes() (emotes []int) {
	emotes, p.emotes = p.emotes, nil
	return emotes
}

// Leave says goodbye. A match that is still undecided ends unfinished.
func (p *Peer) Leave() {
	if p.playing() {
		p.match.abandon(Left, "")
	}
	p.out.send(&wire.Bye{})
}

// Flush returns the packets to send now, in order.
func (p *Peer) Flush() []Packet {
	if p.playing() {
		p.match.flush()
	}
	packets := *p.out
	*p.out = nil
	return packets
}

type outbox []Packet

func (o *outbox) send(m wire.Message) { *o = append(*o, Packet{Data: wire.Encode(m)}) }
