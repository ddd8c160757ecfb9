package reach

import (
	"cmp"
	"context"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
)

// One look round the network returns at most maxHosts, each with at most maxHostAddresses.
const (
	maxHosts         = 64
	maxHostAddresses = 12
)

// Host is an advert that was heard, with all the addresses that it gave.
type Host struct {
	Advert
	Addresses []netip.AddrPort // the likeliest first, which is also the advert's Address
}

// Discover is like [Browse], but returns only each host's likeliest address.
func Discover(ctx context.Context, wait time.Duration) (found []Advert) {
	for _, host := range Browse(ctx, wait) {
		found = append(found, host.Advert)
	}
	return found
}

// Browse asks the local networks for hosts, listens for a while, and returns those heard, by name.
//
// It asks by itself because the mDNS library's client needs a default route, and
// keeps only one address of a host's first answer.
func Browse(ctx context.Context, wait time.Duration) []Host {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	heard := &answers{hosts: map[string]*sighting{}}
	var own []netip.Addr
	var queries sync.WaitGroup
	for _, lan := range lans() {
		for _, subnet := range subnets(lan) {
			own = append(own, subnet.Addr())
		}
		for _, group := range []string{"224.0.0.251", "ff02::fb%" + lan.Name} {
			queries.Go(func() { heard.query(ctx, lan, netip.MustParseAddr(group), wait/3) })
		}
	}
	queries.Wait()
	return heard.list(own)
}

// answers collects what hosts have said, by the name of their service instance.
type answers struct {
	mu    sync.Mutex
	hosts map[string]*sighting
}

type sighting struct {
	advert    Advert
	addresses map[netip.AddrPort]distance
}

// distance orders a host's addresses by how sure we are that they lead to it.
type distance int

const (
	answeredFrom distance = iota
	onOurSubnet
	elsewhere
)

// query asks one network again and again until the context ends. It asks from
// an ordinary port, so hosts answer straight to that (RFC 6762, section 5.1).
// A network that cannot be asked has no hosts.
func (a *answers) query(ctx context.Context, lan net.Interface, group netip.Addr, every time.Duration) {
	network := "udp6"
	if group.Is4() {
		network = "udp4"
	}
	socket, err := net.ListenUDP(network, nil)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	if group.Is4() && ipv4.NewPacketConn(socket).SetMulticastInterface(&lan) != nil {
		return
	}
	question := new(dns.Msg).SetQuestion(service+".local.", dns.TypePTR)
	question.RecursionDesired = false
	packed, _ := question.Pack() // the name is a valid constant
	go func() {
		for again := true; again; again = sleep(ctx, every) {
			_, _ = socket.WriteToUDPAddrPort(packed, netip.AddrPortFrom(group, 5353))
		}
	}()
	local := subnets(lan)
	buf := make([]byte, dns.MaxMsgSize)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buf)
		if err != nil {
			return
		}
		var message dns.Msg
		if message.Unpack(buf[:n]) == nil {
			a.add(slices.Concat(message.Answer, message.Extra), origin{from.Addr().Unmap(), lan.Name, local})
		}
	}
}

// origin is where an answer came from.
type origin struct {
	source  netip.Addr
	device  string
	subnets []netip.Prefix // ours, on that device
}

func (o origin) distanceTo(ip netip.Addr) distance {
	switch {
	case ip.IsLinkLocalUnicast():
		return elsewhere
	case ip == o.source:
		return answeredFrom
	case slices.ContainsFunc(o.subnets, func(subnet netip.Prefix) bool { return subnet.Contains(ip) }):
		return onOurSubnet
	}
	return elsewhere
}

// add takes in the records of one answer. A host on several networks sends one for each.
func (a *answers) add(records []dns.RR, from origin) {
	texts := map[string][]string{}
	ips := map[string][]net.IP{}
	var services []*dns.SRV
	for _, record := range records {
		name := record.Header().Name
		switch r := record.(type) {
		case *dns.SRV:
			if strings.HasSuffix(name, "."+service+".local.") && r.Port != 0 {
				services = append(services, r)
			}
		case *dns.TXT:
			texts[name] = r.Txt
		case *dns.A:
			ips[name] = append(ips[name], r.A)
		case *dns.AAAA:
			ips[name] = append(ips[name], r.AAAA)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, srv := range services {
		name := srv.Hdr.Name
		if a.hosts[name] == nil && len(a.hosts) < maxHosts {
			a.hosts[name] = &sighting{addresses: map[netip.AddrPort]distance{}}
		}
		if host := a.hosts[name]; host != nil {
			host.advert.readText(texts[name])
			host.addAddresses(ips[srv.Target], srv.Port, from)
		}
	}
}

func (s *sighting) addAddresses(ips []net.IP, port uint16, from origin) {
	// More are kept than are returned, since the best may come last.
	const maxKept = 16 * maxHostAddresses
	for _, raw := range ips {
		ip, _ := netip.AddrFromSlice(raw)
		ip = ip.Unmap()
		if ip.IsLinkLocalUnicast() {
			ip = ip.WithZone(from.device)
		} else if !ip.IsGlobalUnicast() {
			continue
		}
		address, now := netip.AddrPortFrom(ip, port), from.distanceTo(ip)
		before, known := s.addresses[address]
		if known && now < before || !known && len(s.addresses) < maxKept {
			s.addresses[address] = now
		}
	}
}

// list returns the hosts that gave an address, given this machine's own addresses.
func (a *answers) list(own []netip.Addr) (hosts []Host) {
	isOwn := func(address netip.AddrPort) bool { return slices.Contains(own, address.Addr().WithZone("")) }
	for _, s := range a.hosts {
		addresses := slices.SortedFunc(maps.Keys(s.addresses), func(x, y netip.AddrPort) int {
			return cmp.Or(cmp.Compare(s.addresses[x], s.addresses[y]), x.Compare(y))
		})
		if len(addresses) == 0 {
			continue
		}
		// An address that another machine shares with this one, as Docker's is, leads back here.
		if others := slices.DeleteFunc(slices.Clone(addresses), isOwn); len(others) > 0 {
			addresses = others
		}
		s.advert.Address = addresses[0]
		hosts = append(hosts, Host{s.advert, addresses[:min(len(addresses), maxHostAddresses)]})
	}
	slices.SortFunc(hosts, func(x, y Host) int { return cmp.Or(cmp.Compare(x.Name, y.Name), x.Address.Compare(y.Address)) })
	return hosts
}
