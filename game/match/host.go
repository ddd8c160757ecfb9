package match

import (
	"crypto/rand"
	"net/netip"

	"bridgehead/net/link"
	"bridgehead/net/proof"
)

// Doors says whom a host admits, and how it may make itself known. The last
// three send packets beyond this machine, so they need the player's consent.
type Doors struct {
	Private      bool `json:"private"` // only callers who have the invite
	NoSpectators bool `json:"no_spectators"`
	Advertise    bool `json:"-"` // on the local network, while there is no guest
	OpenPort     bool `json:"-"` // on the home router
	Punch        bool `json:"-"` // by the player's STUN and TURN servers
}

type hosting struct {
	Doors
	Secret proof.Salt `json:"secret"`
}

// Host listens on an address and waits for a guest.
func Host(listen string, doors Doors, terms Terms, player Player, opts Options) (*Peer, error) {
	e, err := link.Listen(listen, player.Key)
	if err != nil {
		return nil, err
	}
	terms.Speed = max(terms.Speed, 1)
	p := newPeer(player, proof.Host, opts)
	p.terms = &terms
	_, _ = rand.Read(p.hosting.Secret[:]) // it never fails
	p.status.Phase, p.status.Lobby.Terms = Waiting, p.terms
	p.addEndpoint(e)
	p.announce()
	p.setDoors(doors)
	p.start(p)
	return p, nil
}

// SetDoors changes whom a host admits, and starts any way of being reached that
// is newly allowed. A port that is open stays so until the session closes.
func (p *Peer) SetDoors(doors Doors) { p.post(func() { p.setDoors(doors) }) }

func (p *Peer) setDoors(doors Doors) {
	if p.hosting.Doors, p.status.Reach.Doors = doors, doors; doors.NoSpectators {
		p.gallery.dismiss()
	}
	p.openPort()
	p.reopen()
}

// announce brings the host's invite up to date.
func (p *Peer) announce() {
	if p.party != proof.Host {
		return
	}
	socket, key := p.endpoints[0], proof.KeyOf(p.player.Key)
	invite := link.Invite{Key: key[:], Secret: p.hosting.Secret, Addresses: socket.Addresses()}
	if m := p.reach.mapping; m != nil {
		invite.Addresses = append([]netip.AddrPort{m.External}, invite.Addresses...)
	}
	if p.reach.punch != nil {
		invite.Punch = p.reach.punch.Half()
	}
	view := &p.status.Reach
	view.Address, view.Invite, view.Local = invite.Addresses[0].String(), invite.String(), socket.Addr().Addr().IsLoopback()
}

// reopen makes a host that has no guest findable.
func (p *Peer) reopen() {
	p.startAdvert()
	p.gather()
}
