package reach

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/mdns"
)

const service = "_bridgehead._udp"

// maxAdverts bounds how many hosts one look round the network returns.
const maxAdverts = 64

// Advert is what a host says of itself on the local network. Anyone can say
// anything there, so one that is heard is a hint and its text is unchecked.
type Advert struct {
	Name, Mode      string
	Protocol, Rules int
	Address         netip.AddrPort
}

func quiet() *log.Logger { return log.New(io.Discard, "", 0) }

// lans returns the interfaces that multicast can go out on.
func lans() []net.Interface {
	all, _ := net.Interfaces()
	return slices.DeleteFunc(all, func(i net.Interface) bool {
		return i.Flags&(net.FlagUp|net.FlagMulticast|net.FlagLoopback) != net.FlagUp|net.FlagMulticast
	})
}

// Advertise answers mDNS queries until stop is called, on every network that
// the advert's address is on; an unspecified address is on all of them.
func Advertise(a Advert) (stop func(), err error) {
	var servers []*mdns.Server
	instance := "bridgehead-" + strings.ToLower(rand.Text()[:10])
	text := []string{"name=" + escapeText(a.Name), "mode=" + a.Mode, "protocol=" + strconv.Itoa(a.Protocol), "rules=" + strconv.Itoa(a.Rules)}
	for _, lan := range lans() {
		var ips []net.IP
		addrs, _ := lan.Addrs()
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			if ip := prefix.Addr(); err == nil && ip.IsGlobalUnicast() && (a.Address.Addr().IsUnspecified() || ip == a.Address.Addr()) {
				ips = append(ips, ip.AsSlice())
			}
		}
		if len(ips) == 0 {
			continue
		}
		zone, err := mdns.NewMDNSService(instance, service, "", instance+".local.", int(a.Address.Port()), ips, text)
		if err != nil {
			continue
		}
		if server, err := mdns.NewServer(&mdns.Config{Zone: zone, Iface: &lan, Logger: quiet()}); err == nil {
			servers = append(servers, server)
		}
	}
	if len(servers) == 0 {
		return nil, errors.New("this machine is on no local network that the match could be announced on")
	}
	return func() {
		for _, server := range servers {
			_ = server.Shutdown() // it only closes sockets
		}
	}, nil
}

// Discover listens to the local networks for a while and returns the hosts heard, by name.
func Discover(ctx context.Context, wait time.Duration) (found []Advert) {
	entries := make(chan *mdns.ServiceEntry, 4*maxAdverts)
	var queries sync.WaitGroup
	for _, lan := range lans() {
		// One query a family, since a failure in either would end both.
		for _, v6 := range []bool{false, true} {
			queries.Go(func() {
				_ = mdns.QueryContext(ctx, &mdns.QueryParam{ // a network that cannot be asked has no hosts
					Service: service, Timeout: wait, Interface: &lan, Entries: entries,
					DisableIPv4: v6, DisableIPv6: !v6, Logger: quiet(),
				})
			})
		}
	}
	queries.Wait()
	close(entries)
	seen := map[string]bool{}
	for entry := range entries {
		if a, ok := advertOf(entry); ok && !seen[entry.Name] && len(found) < maxAdverts {
			seen[entry.Name], found = true, append(found, a)
		}
	}
	slices.SortFunc(found, func(a, b Advert) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Address.Compare(b.Address)) })
	return found
}

func advertOf(entry *mdns.ServiceEntry) (a Advert, ok bool) {
	ip, ok := netip.AddrFromSlice(entry.AddrV4.To4())
	if !ok && entry.AddrV6IPAddr != nil {
		ip, ok = netip.AddrFromSlice(entry.AddrV6IPAddr.IP)
		ip = ip.WithZone(entry.AddrV6IPAddr.Zone)
	}
	if !ok || ip.IsMulticast() || ip.IsUnspecified() || !strings.HasSuffix(entry.Name, "."+service+".local.") {
		return a, false
	}
	a.Address = netip.AddrPortFrom(ip, uint16(entry.Port))
	for _, field := range entry.InfoFields {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "name":
			a.Name = unescapeText(value)
		case "mode":
			a.Mode = unescapeText(value)
		case "protocol":
			a.Protocol, _ = strconv.Atoi(value)
		case "rules":
			a.Rules, _ = strconv.Atoi(value)
		}
	}
	return a, true
}

// The DNS library holds TXT records as a zone file writes them, where \DDD is a
// byte in decimal and a backslash quotes any other character.

func escapeText(s string) string { return strings.ReplaceAll(s, `\`, `\\`) }

func unescapeText(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' || i+1 == len(s) {
			out = append(out, s[i])
		} else if n, err := strconv.ParseUint(s[i+1:min(i+4, len(s))], 10, 8); err == nil {
			out, i = append(out, byte(n)), i+3
		} else {
			out, i = append(out, s[i+1]), i+1
		}
	}
	return string(out)
}
