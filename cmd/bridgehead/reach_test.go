package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (m *machine) hostRush(args ...string) *process {
	return m.start(append([]string{"host", "--headless", "--mode", "rush", "--speed", "10"}, args...)...)
}

// playThrough checks the path of a match that has been dialled, cuts it for a
// while if it is given a way to, and sees it to an agreed result.
func playThrough(t *testing.T, host, guest *process, path string, outage func() func()) {
	t.Helper()
	if got := host.event("started").Path; got != path {
		t.Errorf("the path is %q, want %q", got, path)
	}
	if outage != nil {
		time.Sleep(time.Second)
		end := outage()
		time.Sleep(20 * time.Second) // long enough for QUIC to give the connection up
		end()
	}
	agree(t, host, guest)
}

func TestReachOnOneNetwork(t *testing.T) {
	t.Parallel()
	for path, prefix := range map[string]string{"local network or VPN": "192.168.1.%d/24", "direct, over IPv6": "2001:db8::%d/64"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			lan := newSwitch(t)
			a, b := isolated(t).plug(lan, "eth0", fmt.Sprintf(prefix, 1)), isolated(t).plug(lan, "eth0", fmt.Sprintf(prefix, 2))
			a.hostRush("--listen", ":5000", "--name", "Unlisted").event("listening")
			host := a.hostRush("--lan", "--name", `Åsa\1 "林"`)
			host.event("listening")
			found := b.discoverOne()
			if found.Name != `Åsa\1 "林"` || found.Mode != "rush" || !found.Fits {
				t.Errorf("found %+v", found)
			}
			playThrough(t, host, b.start("join", found.Address, "--headless"), path, func() func() {
				lan.sh("ip link set br0 down")
				return func() { lan.sh("ip link set br0 up") }
			})
		})
	}
}

func TestAdvertsAreStandardAndUntrusted(t *testing.T) {
	t.Parallel()
	lan := newSwitch(t)
	a, neighbour := isolated(t).plug(lan, "eth0", "192.168.1.1/24"), isolated(t).plug(lan, "eth0", "192.168.1.2/24")
	avahi := neighbour.startAvahi()
	host := a.hostRush("--lan", "--name", "Ash")
	host.event("listening")
	eventually(t, "avahi saw the host", func() bool {
		return strings.Contains(neighbour.sh(avahi+"avahi-browse -rtp _bridgehead._udp || true"), `192.168.1.1;47320;"rules=1" "protocol=1" "mode=rush" "name=Ash"`)
	})
	_ = host.cmd.Process.Kill()

	neighbour.daemon(neighbour.command("sh", "-c", "exec "+avahi+"avahi-publish -s fake _bridgehead._udp 9 'name=\x1b[2JEve' mode=rush protocol=7 rules=1"))
	eventually(t, "the false advert was shown as plain text, and as another version", func() bool {
		e := a.start("discover").last(0)
		return e.Name == "[2JEve" && !e.Fits
	})
}

func TestReachThroughAnOpenedPort(t *testing.T) {
	t.Parallel()
	for method, config := range map[string]string{"UPnP": "enable_upnp=yes\nenable_natpmp=no", "NAT-PMP": "enable_upnp=no\nenable_natpmp=yes"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			wan := newSwitch(t)
			a, b := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portChanging)
			a.startMiniupnpd(config)
			host := a.hostRush("--open-port")
			host.notice("here, by " + method)
			var expiry int64
			leases, _ := os.ReadFile(filepath.Join(a.router.home, "leases"))
			if _, err := fmt.Sscanf(string(leases), "UDP:47320:192.168.1.2:47320:%d:", &expiry); err != nil || expiry == 0 || time.Until(time.Unix(expiry, 0)) > 3*time.Minute {
				t.Errorf("the lease is %q", leases)
			}
			playThrough(t, host, b.start("join", host.event("listening").Invite, "--headless"), "direct, through the opened port", a.outage)
			if rules := a.router.sh("nft list ruleset"); strings.Contains(rules, "47320") {
				t.Errorf("the port is still open:\n%s", rules)
			}
		})
	}
}

func TestARouterThatCannotHelpIsExplained(t *testing.T) {
	t.Parallel()
	wan := newSwitch(t)
	doubled, deaf := newHome(t, wan, 1, "100.64.0.1", portRestricted), newHome(t, wan, 2, "100.64.0.2", portRestricted)
	doubled.startMiniupnpd("enable_upnp=yes")
	first, second, third := doubled.hostRush("--open-port"), deaf.hostRush("--punch"), deaf.hostRush("--open-port", "--listen", ":5000")
	first.notice("itself behind another router")
	second.notice("No STUN or TURN server answered")
	third.notice("No router answered by UPnP or NAT-PMP")
}

func TestNothingLeavesTheMachineUnasked(t *testing.T) {
	t.Parallel()
	wan := newInternet(t)
	a := newHome(t, wan, 1, internet+"1", portRestricted)
	// IPv6 chatters by itself, so only UDP and TCP are counted.
	a.sh("nft 'add table inet spy; add chain inet spy out { type filter hook output priority 0; }; add rule inet spy out oifname eth0 meta l4proto { udp, tcp } counter'")
	a.hostRush("--listen", "127.0.0.1:0", "--lan", "--open-port", "--punch").event("listening")
	host := a.hostRush()
	host.event("listening")
	agree(t, host, a.start("join", "127.0.0.1", "--headless"))
	if counted := a.sh("nft list table inet spy"); !strings.Contains(counted, "packets 0 ") {
		t.Errorf("packets left:\n%s", counted)
	}
	a.hostRush("--punch").event("listening")
	if counted := a.sh("nft list table inet spy"); strings.Contains(counted, "packets 0 ") {
		t.Error("the counter misses packets that do leave")
	}
}
