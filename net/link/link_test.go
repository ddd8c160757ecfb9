package link

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net/netip"
	"reflect"
	"strings"
	"testing"
)

func open(t *testing.T) (*Endpoint, ed25519.PublicKey) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	e, err := Listen("127.0.0.1:0", private)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e, public
}

func TestBothEndsLearnTheOthersKeyAndNothingIsLostAtClose(t *testing.T) {
	host, hostKey := open(t)
	guest, guestKey := open(t)
	out, err := guest.dial(t.Context(), host.Addr(), hostKey)
	if err != nil {
		t.Fatal(err)
	}
	in, _ := host.Accept(t.Context())
	out.SendDatagram([]byte("frame"))
	if got, _ := in.ReadDatagram(); string(got) != "frame" || !in.PeerKey().Equal(guestKey) || !out.PeerKey().Equal(hostKey) {
		t.Errorf("got the datagram %q, or the wrong keys", got)
	}
	go func() {
		_ = out.Write([]byte("last words"))
		out.Close()
	}()
	got, _ := in.Read(100)
	if _, err := in.Read(100); string(got) != "last words" || !errors.Is(err, ErrClosed) || guest.SentBytes() < 1200 {
		t.Errorf("read %q and then %v", got, err)
	}
	in.Hangup()
}

func TestAnOversizedMessageIsRefused(t *testing.T) {
	host, _ := open(t)
	guest, _ := open(t)
	out, _ := guest.dial(t.Context(), host.Addr(), nil)
	_ = out.Write(make([]byte, 101))
	in, _ := host.Accept(t.Context())
	if _, err := in.Read(100); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestAPinnedKeyPicksTheHostOutOfItsAddresses(t *testing.T) {
	host, hostKey := open(t)
	impostor, _ := open(t)
	guest, _ := open(t)
	if _, err := guest.DialAny(t.Context(), []netip.AddrPort{impostor.Addr()}, hostKey); !errors.Is(err, ErrWrongKey) {
		t.Errorf("dialling an impostor gave %v", err)
	}
	conn, err := guest.DialAny(t.Context(), []netip.AddrPort{impostor.Addr(), host.Addr()}, hostKey)
	if err != nil || conn.PeerAddr() != host.Addr() {
		t.Errorf("got %v", err)
	}
}

func TestConnectionsAreBounded(t *testing.T) {
	host, _ := open(t)
	guest, _ := open(t)
	ctx, release := context.WithCancel(t.Context())
	for range maxConnections - 1 {
		if _, err := host.admit(ctx, nil); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := guest.dial(t.Context(), host.Addr(), nil); err != nil {
		t.Errorf("the last place was refused: %v", err)
	}
	if _, err := guest.dial(t.Context(), host.Addr(), nil); err == nil {
		t.Error("a connection over the limit was let in")
	}
	release()
}

func TestAPortInUseIsNamed(t *testing.T) {
	host, _ := open(t)
	_, key, _ := ed25519.GenerateKey(nil)
	if _, err := Listen(host.Addr().String(), key); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("got %v", err)
	}
}

func TestTypedAddresses(t *testing.T) {
	for typed, want := range map[string]string{
		"127.0.0.1": "127.0.0.1:47320", " 127.0.0.1:9 ": "127.0.0.1:9", "::1": "[::1]:47320", "[::1]": "[::1]:47320", "[::1]:9": "[::1]:9",
		"127.0.0.1:0": "no usable port", "127.0.0.1:99999": "no usable port", "127.0.0.1:": "no usable port",
		"": "not an address", "127.0.0": "not an address", "300.1.1.1": "not an address", "two words": "not an address", ":9": "not an address",
	} {
		inv, err := Resolve(t.Context(), typed)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && inv.Addresses[0].String() != want {
			t.Errorf("%q gave %v, %v; want %s", typed, inv.Addresses, err, want)
		}
	}
	if host, port, err := splitAddress("4000", true); host != "" || port != 4000 || err != nil {
		t.Errorf("a port alone gave %q, %d, %v", host, port, err)
	}
}

func sampleInvite() Invite {
	return Invite{
		Key: make([]byte, 32), Secret: [16]byte{1}, Punch: []byte{7},
		Addresses: []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1"), netip.MustParseAddrPort("[::1]:2")},
	}
}

func TestInvites(t *testing.T) {
	code := sampleInvite().String()
	if got, err := Resolve(t.Context(), " "+strings.ToLower(code[:30])+"\r\n  "+code[30:]); err != nil || !reflect.DeepEqual(got, sampleInvite()) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []string{code[:len(code)-3], code[:20] + "Z" + code[21:], invitePrefix} {
		if _, err := parseInvite(bad); err == nil || !strings.Contains(err.Error(), "mistyped") {
			t.Errorf("%q gave %v", bad, err)
		}
	}
	if _, err := ParseReply(code); err == nil || !strings.Contains(err.Error(), "starts with REPLY1-") {
		t.Errorf("an invite read as a reply gave %v", err)
	}
}

func FuzzInvite(f *testing.F) {
	f.Add(decode(sampleInvite().String()[len(invitePrefix):]))
	f.Fuzz(func(t *testing.T, body []byte) {
		code := encode(invitePrefix, body)
		if inv, err := parseInvite(code); err == nil && inv.String() != code {
			t.Errorf("%s came back as %s", code, inv)
		}
	})
}
