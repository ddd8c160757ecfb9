package link

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"bridgehead/sim/paste"
)

var hostPattern = regexp.MustCompile(`^[A-Za-z0-9_]([A-Za-z0-9_.-]{0,252})$`)

// splitAddress reads host, host:port, [v6]:port, [v6] or a bare IPv6 address.
// An address to listen on may also leave out the host, or be a port alone.
func splitAddress(address string, listening bool) (host string, port uint16, err error) {
	address = strings.TrimSpace(address)
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		host, portText = strings.TrimSuffix(strings.TrimPrefix(address, "["), "]"), strconv.Itoa(DefaultPort)
	}
	digitsOnly := strings.Trim(host, "0123456789.") == ""
	if listening && err != nil && digitsOnly && host != "" && !strings.Contains(host, ".") {
		host, portText = "", host
	}
	n, portErr := strconv.ParseUint(portText, 10, 16)
	_, ipErr := netip.ParseAddr(host)
	switch {
	case portErr != nil || n == 0 && !listening:
		return "", 0, fmt.Errorf("%.80q has no usable port; give a number from 1 to 65535, or none for %d", address, DefaultPort)
	case ipErr == nil, host == "" && listening, hostPattern.MatchString(host) && !digitsOnly:
		return host, uint16(n), nil
	}
	return "", 0, fmt.Errorf("%.80q is not an address; give a host, host:port, [IPv6]:port or an invite", address)
}

// Resolve turns what a player typed, an address or an invite, into an Invite.
// One made from a plain address has no key and no secret.
func Resolve(ctx context.Context, typed string) (Invite, error) {
	if IsInvite(typed) || paste.AnyIn(typed) {
		return parseInvite(typed)
	}
	host, port, err := splitAddress(typed, false)
	if err != nil {
		return Invite{}, err
	}
	ip, err := netip.ParseAddr(host)
	ips := []netip.Addr{ip}
	if err != nil {
		if ips, err = net.DefaultResolver.LookupNetIP(ctx, "ip", host); err != nil {
			return Invite{}, fmt.Errorf("no machine called %q could be found; check the spelling, or use its IP address", host)
		}
	}
	var invite Invite
	for _, ip := range ips[:min(len(ips), MaxAddresses)] {
		invite.Addresses = append(invite.Addresses, netip.AddrPortFrom(ip.Unmap(), port))
	}
	return invite, nil
}
