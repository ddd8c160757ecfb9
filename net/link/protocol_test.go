package link

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

// dial calls one address.
func (e *Endpoint) dial(ctx context.Context, to netip.AddrPort, pin ed25519.PublicKey) (*Conn, error) {
	return e.DialAny(ctx, []netip.AddrPort{to}, pin)
}

// openUpTo opens an endpoint for protocol 1 as released programs do, and for any other by ListenUpTo.
func openUpTo(t *testing.T, protocol int) *Endpoint {
	t.Helper()
	if protocol == 1 {
		e, _ := open(t)
		return e
	}
	_, key, _ := ed25519.GenerateKey(nil)
	e, err := ListenUpTo("127.0.0.1:0", key, protocol)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

func TestBothEndsAgreeOnAProtocol(t *testing.T) {
	for _, c := range []struct{ host, guest, insist, want int }{
		{host: 1, guest: 1, want: 1}, {host: 1, guest: 2, want: 1}, {host: 2, guest: 1, want: 1}, {host: 2, guest: 2, want: 2},
		{host: 2, guest: 2, insist: 1, want: 1}, {host: 2, guest: 2, insist: 2, want: 2},
	} {
		host, guest := openUpTo(t, c.host), openUpTo(t, c.guest)
		to := []netip.AddrPort{host.Addr()}
		var out *Conn
		var err error
		if c.insist == 0 {
			out, err = guest.DialAny(t.Context(), to, nil)
		} else {
			out, err = guest.DialProtocol(t.Context(), to, nil, c.insist)
		}
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		in, _ := host.Accept(t.Context())
		if in.Protocol() != c.want || out.Protocol() != c.want {
			t.Errorf("%+v: the host has %d and the guest %d", c, in.Protocol(), out.Protocol())
		}
	}
}

func TestADialThatInsistsIsNotDowngraded(t *testing.T) {
	host, guest := openUpTo(t, 1), openUpTo(t, 2)
	if _, err := guest.DialProtocol(t.Context(), []netip.AddrPort{host.Addr()}, nil, 2); !errors.Is(err, errNoCommonProtocol) {
		t.Errorf("got %v", err)
	}
}

func TestProtocolNames(t *testing.T) {
	if names, _ := namesUpTo(2); !slices.Equal(names, []string{"bridgehead/2", "bridgehead"}) {
		t.Errorf("the names are %q", names)
	}
	_, key, _ := ed25519.GenerateKey(nil)
	for _, unknown := range []int{0, 3} {
		if _, err := ListenUpTo("127.0.0.1:0", key, unknown); err == nil || !strings.Contains(err.Error(), "no protocol") {
			t.Errorf("protocol %d gave %v", unknown, err)
		}
	}
}
