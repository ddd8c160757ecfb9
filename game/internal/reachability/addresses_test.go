package reachability

import (
	"net/netip"
	"testing"
)

func TestOnlyAMoveToAnotherNetworkReplacesAPunch(t *testing.T) {
	home, cafe := netip.MustParseAddrPort("192.168.1.2:1"), netip.MustParseAddrPort("10.0.0.2:1")
	today, tomorrow := netip.MustParseAddrPort("[2001:db8::1]:1"), netip.MustParseAddrPort("[2001:db8::2]:1")
	before := []netip.AddrPort{home, today}
	for name, c := range map[string]struct {
		after []netip.AddrPort
		want  bool
	}{
		"another network":              {[]netip.AddrPort{cafe}, true},
		"no network yet":               {nil, false},
		"a VPN as well":                {[]netip.AddrPort{home, cafe, today}, false},
		"a new temporary IPv6 address": {[]netip.AddrPort{home, tomorrow}, false},
	} {
		if got := moved(before, c.after); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
