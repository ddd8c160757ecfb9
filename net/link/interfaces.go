package link

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Addresses returns where others might reach the endpoint: the one address that
// it is bound to, or else this machine's, with the most useful first and loopback
// last. It leaves room in an invite for one more, which a router may supply.
func (e *Endpoint) Addresses() []netip.AddrPort {
	bound := e.Addr()
	if !bound.Addr().IsUnspecified() {
		return []netip.AddrPort{bound}
	}
	ranked := rankedAddresses()
	var all []netip.AddrPort
	for _, a := range ranked[:min(len(ranked), MaxAddresses-2)] {
		all = append(all, netip.AddrPortFrom(a.addr, bound.Port()))
	}
	loopback := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	return append(all, netip.AddrPortFrom(loopback, bound.Port()))
}

// tier says how likely an address is to be of use to another machine. Lower is better.
type tier int

const (
	firstOnInterface tier = iota // of its family
	laterOnInterface
	internalOrUnplugged
)

type rankedAddress struct {
	addr netip.Addr
	tier tier
}

// rankedAddresses returns the addresses of every interface that is up, by tier
// and then with IPv4 first.
func rankedAddresses() []rankedAddress {
	var ranked []rankedAddress
	interfaces, _ := net.Interfaces() // with none, loopback is all that there is
	for _, device := range interfaces {
		seenFamily := map[int]bool{}
		for _, addr := range addressesOf(device) {
			a := rankedAddress{addr, firstOnInterface}
			switch {
			case device.Flags&net.FlagRunning == 0 || isInternalBridge(device.Name):
				a.tier = internalOrUnplugged
			case seenFamily[addr.BitLen()]:
				a.tier = laterOnInterface
			}
			seenFamily[addr.BitLen()] = true
			ranked = append(ranked, a)
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedAddress) int {
		return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.addr.BitLen(), b.addr.BitLen()))
	})
	return ranked
}

func addressesOf(device net.Interface) (all []netip.Addr) {
	if device.Flags&net.FlagUp == 0 {
		return nil
	}
	addrs, _ := device.Addrs() // it fails if the interface has just gone
	for _, a := range addrs {
		prefix, err := netip.ParsePrefix(a.String())
		if err == nil && prefix.Addr().IsGlobalUnicast() {
			all = append(all, prefix.Addr())
		}
	}
	return all
}

// isInternalBridge reports whether an interface has a name that tools for
// containers and virtual machines give to their networks inside one machine.
func isInternalBridge(name string) bool {
	prefixes := []string{"docker", "br-", "podman", "virbr", "vmnet", "vboxnet", "vEthernet"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
