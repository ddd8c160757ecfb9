package reach

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/stun/v4"
)

// The host tries a reply for ConnectTime. The guest waits replyTime for the
// host to be given it.
const (
	ConnectTime = 15 * time.Second
	replyTime   = 15 * time.Minute
	gatherTime  = 5 * time.Second
	holdEvery   = 15 * time.Second // routers forget a silent port after about 30 s
)

// Servers names the standard servers that may be asked, each as host or host:port.
type Servers struct {
	STUN                         string
	TURN, TURNUser, TURNPassword string
}

func (s Servers) uris() (uris []*stun.URI, err error) {
	for _, server := range [][2]string{{"stun", s.STUN}, {"turn", s.TURN}} {
		scheme, address := server[0], strings.TrimSpace(server[1])
		if address == "" {
			continue
		}
		uri, err := stun.ParseURI(scheme + ":" + strings.TrimPrefix(address, scheme+":"))
		if err != nil {
			return nil, fmt.Errorf("the %s server in the settings is not a host or host:port", strings.ToUpper(scheme))
		}
		if scheme == "turn" {
			uri.Username, uri.Password = s.TURNUser, s.TURNPassword
		}
		uris = append(uris, uri)
	}
	if len(uris) == 0 {
		return nil, errors.New("the settings name no STUN or TURN server")
	}
	return uris, nil
}

// Punch is one attempt at a way through routers, by ICE. The host makes one
// and puts its Half in the invite; the guest makes one to answer it, and sends
// its Half back.
type Punch struct {
	agent      *ice.Agent
	mux        *ice.UniversalUDPMuxDefault
	stopHold   context.CancelFunc
	mine, peer *half
	wantsRelay bool
}

// NewPunch asks the servers how this machine looks from outside. The guest
// gives the host's half, and the host gives nil.
func NewPunch(ctx context.Context, servers Servers, hostHalf []byte) (p *Punch, err error) {
	p = &Punch{mine: &half{user: rand.Text()[:userLength], password: rand.Text()[:passwordLength]}, wantsRelay: servers.TURN != ""}
	if hostHalf != nil {
		if p.peer, err = decodeHalf(hostHalf); err != nil {
			return nil, err
		}
		p.mine.answers = p.peer.user
	}
	uris, err := servers.uris()
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return nil, err
	}
	logs := &logging.DefaultLoggerFactory{Writer: io.Discard}
	p.mux = ice.NewUniversalUDPMuxDefault(ice.UniversalUDPMuxParams{UDPConn: socket, Logger: logs.NewLogger("")})
	p.agent, err = ice.NewAgentWithOptions(
		ice.WithUrls(uris), ice.WithUDPMuxSrflx(p.mux), ice.WithLoggerFactory(logs),
		ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6}),
		ice.WithMulticastDNSMode(ice.MulticastDNSModeDisabled),
		ice.WithLocalCredentials(p.mine.user, p.mine.password),
		ice.WithSTUNGatherTimeout(gatherTime/2), ice.WithRelayAcceptanceMinWait(3*time.Second),
		// People take minutes to pass a code, and the match has its own limits
		// on an outage, so ICE is told never to give up.
		ice.WithCheckInterval(300*time.Millisecond), ice.WithMaxBindingRequests(1<<16-1),
		ice.WithDisconnectedTimeout(0), ice.WithFailedTimeout(0), ice.WithKeepaliveInterval(5*time.Second),
	)
	if err != nil {
		return nil, errors.Join(err, p.mux.Close())
	}
	hold, stop := context.WithCancel(context.Background())
	p.stopHold = stop
	go holdPort(hold, socket, uris[0])
	if err := p.gather(ctx, uint16(socket.LocalAddr().(*net.UDPAddr).Port)); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// holdPort keeps the router's outside port from changing while codes are passed.
func holdPort(ctx context.Context, socket *net.UDPConn, server *stun.URI) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(holdEvery):
		}
		if to, err := net.ResolveUDPAddr("udp4", net.JoinHostPort(server.Host, strconv.Itoa(server.Port))); err == nil {
			_, _ = socket.WriteTo(stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodBinding, stun.ClassIndication)).Raw, to)
		}
	}
}

func (p *Punch) gather(ctx context.Context, localPort uint16) error {
	done := make(chan struct{})
	err := p.agent.OnCandidate(func(c ice.Candidate) {
		if c == nil {
			close(done)
		}
	})
	if err = cmp.Or(err, p.agent.GatherCandidates()); err != nil {
		return err
	}
	select {
	case <-done:
	case <-time.After(gatherTime):
	case <-ctx.Done():
		return ctx.Err()
	}
	found, err := p.agent.GetLocalCandidates()
	// Relayed and outside addresses first, in case there are too many.
	slices.SortStableFunc(found, func(a, b ice.Candidate) int { return cmp.Compare(b.Type(), a.Type()) })
	for _, c := range found {
		ip, _ := netip.ParseAddr(c.Address())
		next := candidate{c.Type(), netip.AddrPortFrom(ip, uint16(c.Port()))}
		if ip.IsGlobalUnicast() && len(p.mine.candidates) < maxCandidates && !slices.Contains(p.mine.candidates, next) {
			p.mine.candidates = append(p.mine.candidates, next)
			p.mine.shuffled = p.mine.shuffled || next.kind == ice.CandidateTypeServerReflexive && next.addr.Port() != localPort
		}
	}
	if err == nil && !p.mine.has(ice.CandidateTypeServerReflexive) && !p.mine.has(ice.CandidateTypeRelay) {
		err = errors.New("no STUN or TURN server answered; check that you are online, and the servers in the settings")
	}
	return err
}

// Half returns this side's part of the exchange.
func (p *Punch) Half() []byte { return p.mine.encode() }

// Answer gives the host's punch the guest's half.
func (p *Punch) Answer(guestHalf []byte) error {
	peer, err := decodeHalf(guestHalf)
	if err == nil && peer.answers != p.mine.user {
		return errors.New("that reply code answers an earlier invite; send the current invite and ask for a new reply")
	}
	p.peer = peer
	return err
}

// Doubt says why a way is unlikely to be found, or returns nil. It needs both halves.
func (p *Punch) Doubt() error {
	const remedy = "Either player can name a TURN relay in the settings, or forward the game's UDP port, or you can share a VPN"
	switch {
	case p.mine.has(ice.CandidateTypeRelay) || p.peer.has(ice.CandidateTypeRelay):
		return nil
	case p.wantsRelay:
		return errors.New("the TURN relay in the settings did not answer or refused the password. Check it, and try again")
	case p.mine.shuffled || p.peer.shuffled:
		return errors.New("a router on the way changes ports, which defeats punching, and there is no relay. " + remedy)
	}
	return nil
}

// Connect finds the way, once both halves are known. The Path then owns the punch.
func (p *Punch) Connect(ctx context.Context) (*Path, error) {
	for _, c := range p.peer.candidates {
		if remote, err := c.remote(); err == nil {
			_ = p.agent.AddRemoteCandidate(remote) // one unusable address spoils no other
		}
	}
	// The host starts last, so it is the one that can tell how long to wait
	// for a direct way before settling for the relay.
	connect, limit := p.agent.Dial, ConnectTime
	if p.mine.answers != "" {
		connect, limit = p.agent.Accept, replyTime
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	conn, err := connect(ctx, p.peer.user, p.peer.password)
	if p.stopHold(); err != nil {
		return nil, fmt.Errorf("tried the direct addresses and then punching through the routers, and found no way: %w",
			cmp.Or(p.Doubt(), errors.New("nothing came from the other side. Check that both games are still waiting, or name a TURN relay in the settings")))
	}
	return &Path{conn: conn, punch: p}, nil
}

// Close gives the attempt up.
func (p *Punch) Close() {
	p.stopHold()
	_ = errors.Join(p.agent.Close(), p.mux.Close()) // they only release sockets
}
