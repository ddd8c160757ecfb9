package main

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"bridgehead/net/link"
)

func inviteAddresses(t *testing.T, e event) (addresses []string) {
	t.Helper()
	invite, err := link.Resolve(t.Context(), e.Invite)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range invite.Addresses {
		addresses = append(addresses, a.String())
	}
	return addresses
}

// interrupt presses Ctrl-C and waits for the process to end.
func (p *process) interrupt() {
	_ = p.cmd.Process.Signal(os.Interrupt)
	for range p.events {
	}
}

// addDevice gives a machine an interface that is up and leads nowhere.
func (m *machine) addDevice(name, address string) {
	m.sh(fmt.Sprintf("ip link add %s type veth peer name %[1]s-end; ip addr add %s dev %[1]s; ip link set %[1]s up; ip link set %[1]s-end up", name, address))
}

func TestAHostAnswersFromTheAddressThatWasDialled(t *testing.T) {
	t.Parallel()
	lan := newSwitch(t)
	a, b := isolated(t).plug(lan, "eth0", "192.168.1.1/24"), isolated(t).plug(lan, "eth0", "192.168.1.2/24")
	a.sh("ip addr add 192.168.1.3/24 dev eth0; ip addr add 2001:db8::1/64 dev eth0 nodad; ip addr add 2001:db8::3/64 dev eth0 nodad")
	b.sh("ip addr add 2001:db8::8000/64 dev eth0 nodad")
	b.blockUnasked()
	for _, address := range []string{"192.168.1.1", "192.168.1.3", "2001:db8::1", "2001:db8::3"} {
		host := a.hostRush()
		host.event("listening")
		guest := b.start("join", address, "--headless")
		guest.event("started")
		host.kill()
		guest.kill()
	}
}

func TestTheInviteStartsWithTheUsefulAddresses(t *testing.T) {
	t.Parallel()
	m := isolated(t)
	m.addDevice("many", "2001:db8::1/64 nodad")
	for i := range link.MaxAddresses {
		m.sh(fmt.Sprintf("ip addr add 2001:db8::1:%d/64 dev many nodad", i))
		m.addDevice(fmt.Sprint("br-", i), fmt.Sprintf("172.%d.0.1/16", 17+i))
	}
	m.plug(newSwitch(t), "eth0", "192.168.1.1/24")
	m.addDevice("vpn0", "100.64.0.1/32")
	m.awaitCarrier("eth0", "vpn0")
	got := inviteAddresses(t, m.hostRush().event("listening"))
	if !slices.Equal(got[:2], []string{"192.168.1.1:47320", "100.64.0.1:47320"}) || got[2][0] != '[' {
		t.Errorf("the invite holds %v", got)
	}
}

// awaitCarrier waits for the kernel to mark interfaces as running, which can take a second.
func (m *machine) awaitCarrier(devices ...string) {
	for _, device := range devices {
		eventually(m.t, device+" was running", func() bool { return m.sh("cat /sys/class/net/"+device+"/operstate") == "up\n" })
	}
}

func (m *machine) discoverOne() (found event) {
	eventually(m.t, "a host was discovered", func() bool {
		found = m.start("discover").last(0)
		return found.Name != ""
	})
	return found
}

func TestANetworkThatComesUpLaterIsAnnounced(t *testing.T) {
	t.Parallel()
	a, lan := isolated(t), newSwitch(t)
	host := a.hostRush("--lan")
	host.event("listening")
	a.plug(lan, "eth0", "192.168.1.1/24")
	if got := inviteAddresses(t, host.event("invite")); got[0] != "192.168.1.1:47320" {
		t.Errorf("the new invite holds %v", got)
	}
	if found := isolated(t).plug(lan, "eth0", "192.168.1.2/24").discoverOne(); found.Address != "192.168.1.1:47320" {
		t.Errorf("found %+v", found)
	}
}

func TestAHostIsListedAtAnAddressThatWorks(t *testing.T) {
	t.Parallel()
	lan := newSwitch(t)
	a, b := isolated(t), isolated(t)
	// Neither has IPv6 or a default route, and both have the same address on docker0.
	for i, m := range []*machine{a, b} {
		m.sh("echo 1 > /proc/sys/net/ipv6/conf/default/disable_ipv6")
		m.addDevice("docker0", "172.17.0.1/16")
		m.plug(lan, "eth0", fmt.Sprintf("192.168.1.%d/24", i+1))
	}
	a.sh("ip addr add 10.9.0.1/24 dev eth0")
	b.sh("ip addr add 10.9.0.2/24 dev eth0")
	host := a.hostRush("--lan")
	host.event("listening")
	found := b.discoverOne()
	if found.Address != "192.168.1.1:47320" || found.Target != "192.168.1.1:47320,10.9.0.1:47320" {
		t.Fatalf("found %+v", found)
	}
	a.sh("ip addr del 192.168.1.1/24 dev eth0") // so that only the second address answers
	b.start("join", found.Target, "--headless").event("started")
}
