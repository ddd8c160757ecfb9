package reach

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/pion/ice/v4"
)

// The tests against real routers and servers are with the command, in network namespaces.

type fakeRouter struct {
	addr  string
	taken uint16
	calls []string
}

func (*fakeRouter) method() string { return "fake" }

func (r *fakeRouter) externalAddr(context.Context) (netip.Addr, error) {
	return netip.ParseAddr(r.addr)
}

func (r *fakeRouter) open(_ context.Context, _, external uint16) (uint16, error) {
	if external == r.taken {
		return 0, errors.New("in use")
	}
	r.calls = append(r.calls, "open")
	return external, nil
}

func (r *fakeRouter) close(context.Context, uint16, uint16) error {
	r.calls = append(r.calls, "close")
	return nil
}

func TestALeaseIsRenewedInTimeAndRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fakeRouter{addr: "203.0.113.1", taken: 5000}
		m, err := lease(t.Context(), r, 5000, renewEvery)
		if err != nil || m.External.Port() != 5001 {
			t.Fatalf("got %+v, %v", m, err)
		}
		time.Sleep(leaseTime - time.Second)
		if m.Close(); !slices.Equal(r.calls, []string{"open", "open", "open", "close"}) {
			t.Errorf("the router saw %v", r.calls)
		}
	})
	for _, addr := range []string{"192.168.0.2", "100.64.0.1", "0.0.0.0"} {
		if _, err := lease(t.Context(), &fakeRouter{addr: addr}, 5000, renewEvery); !errors.Is(err, errDoubleNAT) {
			t.Errorf("a router at %s gave %v", addr, err)
		}
	}
}

func sampleHalf() *half {
	return &half{
		user: "AAAA", password: strings.Repeat("p", passwordLength), answers: "BBBB",
		candidates: []candidate{{ice.CandidateTypeRelay, netip.MustParseAddrPort("203.0.113.1:9")}},
	}
}

func TestHalvesThatCannotBeUsed(t *testing.T) {
	if err := (&Punch{mine: &half{user: "CCCC"}}).Answer(sampleHalf().encode()); err == nil || !strings.Contains(err.Error(), "an earlier invite") {
		t.Errorf("a reply to another invite gave %v", err)
	}
	loopback, crowded := sampleHalf(), sampleHalf()
	loopback.candidates[0].addr = netip.MustParseAddrPort("127.0.0.1:22")
	crowded.candidates = slices.Repeat(crowded.candidates, maxCandidates+1)
	for _, data := range [][]byte{nil, loopback.encode(), crowded.encode(), sampleHalf().encode()[:35]} {
		if _, err := decodeHalf(data); err == nil {
			t.Errorf("%x was taken", data)
		}
	}
	for _, servers := range []Servers{{}, {STUN: "host:port:more"}} {
		if _, err := servers.uris(); err == nil {
			t.Errorf("%+v was taken", servers)
		}
	}
}

func TestAdvertsOfOtherServicesOrOfNoAddressAreDropped(t *testing.T) {
	for _, entry := range []mdns.ServiceEntry{
		{Name: "printer._ipp._tcp.local.", AddrV4: net.IPv4(203, 0, 113, 1)},
		{Name: "x." + service + ".local.", AddrV4: net.IPv4(224, 0, 0, 1)},
		{Name: "x." + service + ".local."},
	} {
		if a, ok := advertOf(&entry); ok {
			t.Errorf("%+v was taken", a)
		}
	}
}

func FuzzHalf(f *testing.F) {
	f.Add(sampleHalf().encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if h, err := decodeHalf(data); err == nil {
			if again, err := decodeHalf(h.encode()); err != nil || !bytes.Equal(again.encode(), h.encode()) {
				t.Errorf("%+v does not survive encoding", h)
			}
		}
		if text := string(data); unescapeText(escapeText(text)) != text {
			t.Errorf("%q does not survive a TXT record", text)
		}
	})
}
