package link

import (
	"net/netip"
	"reflect"
	"testing"
)

// The release wrote these codes and halves. They are never written again.
const (
	goldenInvite = "INVITE1-MEQHA5LCNRUWGIDLMV4SA5DIMF2CA2DBOMQDGMRAMJ4XIZLTFYXGCIBRGYWWE6LUMUQHGZLDOJSXIAYEYCUACFFY3AICAAINXAAAAAAAAAAAAAAAAAAAPOGYAR7QAAABXDMAXL432E"

	goldenPunchInvite = "INVITE1-MEQHA5LCNRUWGIDLMV4SA5DIMF2CA2DBOMQDGMRAMJ4XIZLTFYXGCIBRGYWWE6LUMUQHGZLDOJSXIAYEYCUACFFY3AICAAINXAAAAAAAAAAAAAAAAAAAPOGYAR7QAAABXDMGQT3TORQWEY3EMVTGO2DJNJVWY3LON5YHC4TTOR2XMLJNFUWQCMBAAEG3QAAAAAAAAAAAAAAAAAAHXDMEJSYAOEC64SEEYYZWICOAGAQWW4XR"
	goldenHostHalf    = "hOstabcdefghijklmnopqrstuv----\x010 \x01\r\xb8\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\a\xb8\xd8D\xcb\x00q\x05\xeeH\x84\xc63d\t\xc00"

	goldenReply     = "REPLY1-M5KWK42BIJBUIRKGI5EESSSLJRGU4T2QKFJFGVCVKZUE643UABCMWADRJW4NQGXGMNGQ"
	goldenGuestHalf = "gUesABCDEFGHIJKLMNOPQRSTUVhOst\x00D\xcb\x00qM\xb8\xd8"
)

func TestGoldenInvitesAreWrittenAndReadAsReleased(t *testing.T) {
	for code, half := range map[string][]byte{goldenInvite: nil, goldenPunchInvite: []byte(goldenHostHalf)} {
		want := Invite{Key: []byte("a public key that has 32 bytes.."), Secret: [16]byte([]byte("a 16-byte secret")), Punch: half}
		for _, address := range []string{"192.168.1.20:47320", "[2001:db8::7]:47320", "127.0.0.1:47320"} {
			want.Addresses = append(want.Addresses, netip.MustParseAddrPort(address))
		}
		if got := want.String(); got != code {
			t.Errorf("%s is now written as %s", code, got)
		}
		if got, err := Resolve(t.Context(), code); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is now read as %#v, %v", code, got, err)
		}
	}
}

func TestGoldenReplyIsWrittenAndReadAsReleased(t *testing.T) {
	if got := Reply([]byte(goldenGuestHalf)); got != goldenReply {
		t.Errorf("it is now written as %s", got)
	}
	if got, err := ParseReply(goldenReply); err != nil || string(got) != goldenGuestHalf {
		t.Errorf("it is now read as %q, %v", got, err)
	}
}
