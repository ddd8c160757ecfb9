package reach

import (
	"crypto/rand"
	"errors"
	"io"
	"log"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/mdns"
)

const service = "_bridgehead._udp"

// Advert is what a host says of itself on the local network. Anyone can say
// anything there, so one that is heard is a hint and its text is unchecked.
type Advert struct {
	Name, Mode      string
	Protocol, Rules int
	Address         netip.AddrPort
}

// text returns the advert as the strings of a TXT record.
func (a Advert) text() []string {
	return []string{"name=" + escapeText(a.Name), "mode=" + escapeText(a.Mode), "protocol=" + strconv.Itoa(a.Protocol), "rules=" + strconv.Itoa(a.Rules)}
}

func (a *Advert) readText(fields []string) {
	for _, field := range fields {
		key, value, _ := strings.Cut(field, "=")
		switch key {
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
}

// lans returns the interfaces that multicast can go out on.
func lans() []net.Interface {
	all, _ := net.Interfaces()
	return slices.DeleteFunc(all, func(i net.Interface) bool {
		return i.Flags&(net.FlagUp|net.FlagMulticast|net.FlagLoopback) != net.FlagUp|net.FlagMulticast
	})
}

// subnets returns an interface's addresses, each with the length of its prefix.
func subnets(lan net.Interface) (all []netip.Prefix) {
	addrs, _ := lan.Addrs() // it fails if the interface has just gone
	for _, addr := range addrs {
		if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
			all = append(all, prefix)
		}
	}
	return all
}

// Advertise answers mDNS queries until stop is called, on every network that
// the advert's address is on; an unspecified address is on all of them.
func Advertise(a Advert) (stop func(), err error) {
	var servers []*mdns.Server
	instance := "bridgehead-" + strings.ToLower(rand.Text()[:10])
	bound := a.Address.Addr()
	for _, lan := range lans() {
		var ips []net.IP
		for _, subnet := range subnets(lan) {
			if ip := subnet.Addr(); ip.IsGlobalUnicast() && (bound.IsUnspecified() || ip == bound) {
				ips = append(ips, ip.AsSlice())
			}
		}
		if len(ips) == 0 {
			continue
		}
		zone, err := mdns.NewMDNSService(instance, service, "", instance+".local.", int(a.Address.Port()), ips, a.text())
		if err != nil {
			continue
		}
		server, err := mdns.NewServer(&mdns.Config{Zone: zone, Iface: &lan, Logger: log.New(io.Discard, "", 0)})
		if err == nil {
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

// The DNS library holds TXT records as a zone file writes them, where \DDD is a
// byte in decimal and a backslash quotes any other character.

func escapeText(s string) string { return strings.ReplaceAll(s, `\`, `\\`) }

func unescapeText(s string) string {
	var out []byte
	for s != "" {
		if s[0] != '\\' || len(s) == 1 {
			out = append(out, s[0])
			s = s[1:]
			continue
		}
		digits := s[1:min(4, len(s))]
		if n, err := strconv.ParseUint(digits, 10, 8); err == nil {
			out = append(out, byte(n))
			s = s[1+len(digits):]
		} else {
			out = append(out, s[1])
			s = s[2:]
		}
	}
	return string(out)
}
