package reach

import (
	"context"
	"encoding/binary"
	"slices"
	"sync/atomic"
	"time"

	"github.com/pion/stun/v4"
)

// A relay keeps an allocation for ten minutes and a permission for five, so many
// refreshes may be lost.
const (
	allocationLife = 10 * time.Minute
	refreshEvery   = 20 * time.Second
)

// allocation carries packets through a TURN allocation (RFC 8656) that an earlier
// process made. TURN libraries can only make a new one, and its new address would
// be unknown to the peer and to the peer's router.
type allocation struct {
	udpCarrier     // to the server
	user, password string
	challenge      atomic.Pointer[challenge]
	stop           context.CancelFunc
}

// challenge is what the server last asked to have signed.
type challenge struct{ realm, nonce string }

func resumeAllocation(server udpCarrier, login Servers) *allocation {
	ctx, stop := context.WithCancel(context.Background())
	a := &allocation{udpCarrier: server, user: login.TURNUser, password: login.TURNPassword, stop: stop}
	go func() {
		a.refresh()
		for sleep(ctx, refreshEvery) {
			a.refresh()
		}
	}()
	return a
}

func (a *allocation) refresh() {
	a.request(stun.MethodRefresh, lifetime(allocationLife))
	a.request(stun.MethodCreatePermission, peerAddress{a.ends})
}

// request sends a request and does not wait. The first goes unsigned, and the
// server answers it with a challenge.
func (a *allocation) request(method stun.Method, attribute stun.Setter) {
	parts := []stun.Setter{stun.TransactionID, stun.NewType(method, stun.ClassRequest), attribute}
	if c := a.challenge.Load(); c != nil {
		parts = append(parts, stun.NewUsername(a.user), stun.NewRealm(c.realm), stun.NewNonce(c.nonce), stun.NewLongTermIntegrity(a.user, c.realm, a.password))
	}
	_ = a.send(parts...) // one that fails is one that was lost
}

func (a *allocation) send(parts ...stun.Setter) error {
	message, err := stun.Build(parts...)
	if err != nil {
		return err
	}
	_, err = a.udpCarrier.Write(message.Raw)
	return err
}

// Write sends a packet to the peer.
func (a *allocation) Write(packet []byte) (int, error) {
	data := stun.RawAttribute{Type: stun.AttrData, Value: packet}
	if err := a.send(stun.TransactionID, stun.NewType(stun.MethodSend, stun.ClassIndication), peerAddress{a.ends}, data); err != nil {
		return 0, err
	}
	return len(packet), nil
}

// Read returns the next packet from the peer, and meanwhile answers the server's challenges.
func (a *allocation) Read(buf []byte) (int, error) {
	for {
		n, err := a.udpCarrier.Read(buf)
		if err != nil {
			return 0, err
		}
		if payload, ok := a.unwrap(buf[:n]); ok {
			return copy(buf, payload), nil
		}
	}
}

// unwrap returns the peer's packet, if that is what the server has sent.
func (a *allocation) unwrap(packet []byte) (payload []byte, ok bool) {
	// Until the earlier process's channel lapses, a packet comes behind the channel's number and a length.
	const channelHeader = 4
	if len(packet) >= channelHeader && packet[0]>>6 == 1 {
		size, rest := int(binary.BigEndian.Uint16(packet[2:])), packet[channelHeader:]
		return rest[:min(size, len(rest))], size <= len(rest)
	}
	message := &stun.Message{Raw: slices.Clip(packet)}
	if message.Decode() != nil {
		return nil, false
	}
	if message.Type.Class == stun.ClassErrorResponse {
		a.takeChallenge(message)
		return nil, false
	}
	payload, err := message.Get(stun.AttrData)
	return payload, err == nil
}

// takeChallenge signs later requests as a refusal asks. It repeats the refresh
// at once only for the first, so that a wrong password cannot start a loop.
func (a *allocation) takeChallenge(refusal *stun.Message) {
	var realm stun.Realm
	var nonce stun.Nonce
	if refusal.Parse(&realm, &nonce) != nil {
		return
	}
	previous := a.challenge.Swap(&challenge{realm.String(), nonce.String()})
	if previous == nil {
		a.refresh()
	}
}

// Close gives the allocation back.
func (a *allocation) Close() error {
	a.stop()
	a.request(stun.MethodRefresh, lifetime(0))
	return a.udpCarrier.Close()
}

func lifetime(d time.Duration) stun.Setter {
	return stun.RawAttribute{Type: stun.AttrLifetime, Value: binary.BigEndian.AppendUint32(nil, uint32(d/time.Second))}
}

// peerAddress is the attribute that names a route's peer.
type peerAddress struct{ Route }

func (p peerAddress) AddTo(message *stun.Message) error {
	address := stun.XORMappedAddress{IP: p.Peer.Addr().AsSlice(), Port: int(p.Peer.Port())}
	return address.AddToAs(message, stun.AttrXORPeerAddress)
}
