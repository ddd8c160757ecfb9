package reach

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/miekg/dns"
)

const instance = "a." + service + ".local."

// hear takes in an answer from 192.168.1.9, written as the lines of a zone file.
func hear(t *testing.T, heard *answers, lines ...string) {
	var records []dns.RR
	for _, line := range lines {
		record, err := dns.NewRR(line)
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	heard.add(records, origin{netip.MustParseAddr("192.168.1.9"), "eth0", []netip.Prefix{netip.MustParsePrefix("192.168.1.2/24")}})
}

func TestAHostsAnswersAreMergedWithTheLikeliestAddressFirst(t *testing.T) {
	heard := &answers{hosts: map[string]*sighting{}}
	hear(t, heard, instance+" SRV 0 0 7 a.local.", "a.local. A 172.17.0.1", "a.local. A 10.0.0.1")
	hear(t, heard, instance+" SRV 0 0 7 a.local.", instance+` TXT "name=Ash"`, "a.local. A 192.168.1.3", "a.local. A 192.168.1.9", "a.local. AAAA fe80::9")
	hosts := heard.list([]netip.Addr{netip.MustParseAddr("172.17.0.1")})
	if len(hosts) != 1 || hosts[0].Name != "Ash" || fmt.Sprint(hosts[0].Addresses) != "[192.168.1.9:7 192.168.1.3:7 10.0.0.1:7 [fe80::9%eth0]:7]" {
		t.Errorf("got %+v", hosts)
	}
}

func TestAHostOnThisMachineIsListed(t *testing.T) {
	heard := &answers{hosts: map[string]*sighting{}}
	hear(t, heard, instance+" SRV 0 0 7 a.local.", "a.local. A 192.168.1.2")
	if hosts := heard.list([]netip.Addr{netip.MustParseAddr("192.168.1.2")}); len(hosts) != 1 {
		t.Errorf("got %+v", hosts)
	}
}

func TestAdvertsOfOtherServicesOrOfNoAddressAreDropped(t *testing.T) {
	heard := &answers{hosts: map[string]*sighting{}}
	hear(t, heard, "printer._ipp._tcp.local. SRV 0 0 7 p.local.", "p.local. A 192.168.1.9")
	hear(t, heard, instance+" SRV 0 0 7 a.local.", "a.local. A 224.0.0.1", "a.local. A 127.0.0.1", "other.local. A 192.168.1.9")
	if hosts := heard.list(nil); len(hosts) != 0 {
		t.Errorf("got %+v", hosts)
	}
}

func TestAFloodOfAdvertsIsBounded(t *testing.T) {
	heard := &answers{hosts: map[string]*sighting{}}
	for host := range 2 * maxHosts {
		for address := range 2 * maxHostAddresses {
			hear(t, heard, fmt.Sprint(host, instance, " SRV 0 0 7 a.local."), fmt.Sprint("a.local. A 10.0.0.", 1+address))
		}
	}
	if hosts := heard.list(nil); len(hosts) != maxHosts || len(hosts[0].Addresses) != maxHostAddresses {
		t.Errorf("got %d hosts, the first with %v", len(hosts), hosts[0].Addresses)
	}
}
