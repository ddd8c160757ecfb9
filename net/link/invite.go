package link

import (
	"crypto/ed25519"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"net/netip"
	"strings"

	"bridgehead/sim/paste"
)

// MaxAddresses bounds the addresses in an invite.
const MaxAddresses = 12

const (
	invitePrefix = "INVITE1-"
	replyPrefix  = "REPLY1-"
)

// Invite says how to reach a host, and how to know that it is the host.
type Invite struct {
	Key       ed25519.PublicKey
	Secret    [16]byte // shows the host that the caller was invited
	Addresses []netip.AddrPort
	Punch     []byte // the host's half of a way through routers, if it has one
}

// String returns the invite as a code to paste in a chat.
func (inv Invite) String() string {
	body := append(append([]byte(nil), inv.Key...), inv.Secret[:]...)
	addresses := inv.Addresses[:min(len(inv.Addresses), MaxAddresses)]
	body = append(body, byte(len(addresses)))
	for _, a := range addresses {
		ip := a.Addr().AsSlice()
		body = binary.BigEndian.AppendUint16(append(append(body, byte(len(ip))), ip...), a.Port())
	}
	return encode(invitePrefix, append(body, inv.Punch...))
}

// IsInvite reports whether the text is meant as an invite, or as a message with one in it.
func IsInvite(text string) bool { return paste.Invite.In(text) }

// parseInvite reads the invite in a text.
func parseInvite(text string) (inv Invite, err error) {
	body, err := paste.Invite.Find(text, decode)
	if err != nil {
		return inv, err
	}
	const fixed = ed25519.PublicKeySize + len(inv.Secret) + 1
	malformed := errors.New("the invite is not one that this build can read; ask for a fresh one")
	if len(body) < fixed || body[fixed-1] > MaxAddresses {
		return inv, malformed
	}
	inv.Key, inv.Secret = body[:ed25519.PublicKeySize], [16]byte(body[ed25519.PublicKeySize:])
	count, rest := body[fixed-1], body[fixed:]
	for range count {
		if len(rest) == 0 || len(rest) < 3+int(rest[0]) {
			return Invite{}, malformed
		}
		size := int(rest[0])
		ip, ok := netip.AddrFromSlice(rest[1 : 1+size])
		if !ok || ip.IsMulticast() {
			return Invite{}, malformed
		}
		inv.Addresses = append(inv.Addresses, netip.AddrPortFrom(ip, binary.BigEndian.Uint16(rest[1+size:])))
		rest = rest[3+size:]
	}
	if len(rest) > 0 {
		inv.Punch = rest
	}
	return inv, nil
}

// Reply returns the guest's half of a way through routers as a code to send back.
func Reply(punch []byte) string { return encode(replyPrefix, punch) }

// ParseReply reads what Reply wrote, wherever in the text it is.
func ParseReply(text string) ([]byte, error) { return paste.Reply.Find(text, decode) }

var codeBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)

func encode(prefix string, body []byte) string {
	return prefix + codeBase32.EncodeToString(binary.BigEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body)))
}

// decode returns the longest body at the start of the digits that is followed by its checksum, or nil.
func decode(digits string) (body []byte) {
	if end := strings.IndexAny(digits, "0189"); end >= 0 { // base 32 has none of these
		digits = digits[:end]
	}
	raw, _ := codeBase32.DecodeString(digits + "AAAAAAAA"[len(digits)%8:]) // whole groups of eight always decode
	raw = raw[:len(digits)*5/8]
	var sum uint32
	for n := 1; n+crc32.Size <= len(raw); n++ {
		sum = crc32.Update(sum, crc32.IEEETable, raw[n-1:n])
		if sum == binary.BigEndian.Uint32(raw[n:]) {
			body = raw[:n:n]
		}
	}
	return body
}
