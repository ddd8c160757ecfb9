package reach

import (
	"net/netip"
	"reflect"
	"testing"

	"github.com/pion/ice/v4"
)

// The release wrote these bytes, which travel inside invites and reply codes.
func TestGoldenHalvesAreWrittenAndReadAsReleased(t *testing.T) {
	at := netip.MustParseAddrPort
	for data, want := range map[string]*half{
		"hOstabcdefghijklmnopqrstuv----\x010 \x01\r\xb8\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\a\xb8\xd8D\xcb\x00q\x05\xeeH\x84\xc63d\t\xc00": {
			user: "hOst", password: "abcdefghijklmnopqrstuv", answers: "----", shuffled: true, candidates: []candidate{
				{ice.CandidateTypeHost, at("[2001:db8::7]:47320")},
				{ice.CandidateTypeServerReflexive, at("203.0.113.5:61000")},
				{ice.CandidateTypeRelay, at("198.51.100.9:49200")},
			},
		},
		"gUesABCDEFGHIJKLMNOPQRSTUVhOst\x00D\xcb\x00qM\xb8\xd8": {
			user: "gUes", password: "ABCDEFGHIJKLMNOPQRSTUV", answers: "hOst", candidates: []candidate{
				{ice.CandidateTypeServerReflexive, at("203.0.113.77:47320")},
			},
		},
	} {
		if got := want.encode(); string(got) != data {
			t.Errorf("%q is now written as %q", data, got)
		}
		if got, err := decodeHalf([]byte(data)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q is now read as %+v, %v", data, got, err)
		}
	}
}
