package reachability

import (
	"net/netip"
	"slices"
	"time"

	"bridgehead/net/link"
)

// Go has no portable way to be told of a new address, so a host looks this often.
const addressPoll = 2 * time.Second

// watchAddresses keeps the invite and the advert true as networks come and go.
// It runs on its own goroutine until the loop stops.
func (m *Manager) watchAddresses(socket *link.Endpoint, known []netip.AddrPort) {
	sorted := func(addresses []netip.AddrPort) []netip.AddrPort {
		return slices.SortedFunc(slices.Values(addresses), netip.AddrPort.Compare)
	}
	for {
		select {
		case <-m.cfg.Loop.Context().Done():
			return
		case <-time.After(addressPoll):
		}
		now := socket.Addresses()
		if !slices.Equal(sorted(now), sorted(known)) {
			known = now
			m.cfg.Loop.Post(func() { m.addressesChanged(now) })
		}
	}
}

func (m *Manager) addressesChanged(addresses []netip.AddrPort) {
	m.addresses = addresses
	m.updateInvite()
	if m.advert != nil {
		m.cfg.Notify("This machine's addresses have changed, so there is a new invite.")
		m.Advertise(*m.advert)
	}
}
