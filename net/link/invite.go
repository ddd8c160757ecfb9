package link

import (
	"crypto/ed25519"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"net/netip"
	"strings"
)

// MaxAddresses bounds the addresses in an invite.
const MaxAddresses = 12

const (
	invitePrefix  = "INVITE1-"
	replyPrefix   = "REPLY1-"
	maxCodeLength = 4096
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

// IsInvite reports whether the text is meant as an invite.
func IsInvite(text string) bool { return strings.HasPrefix(squeeze(text), invitePrefix) }

// parseInvite reads an invite, whatever its case and however a chat has wrapped it.
func parseInvite(text string) (inv Invite, err error) {
	body, err := decode(invitePrefix, "invite", text)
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

// ParseReply reads what Reply wrote.
func ParseReply(text string) ([]byte, error) { return decode(replyPrefix, "reply code", text) }

var codeBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)

func squeeze(text string) string { return strings.ToUpper(strings.Join(strings.Fields(text), "")) }

func encode(prefix string, body []byte) string {
	return prefix + codeBase32.EncodeToString(binary.BigEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body)))
}

func decode(prefix, noun, text string) ([]byte, error) {
	digits, ok := strings.CutPrefix(squeeze(text), prefix)
	if !ok || len(digits) > maxCodeLength {
		return nil, fmt.Errorf("that is no %s; one starts with %s and has at most %d characters", noun, prefix, maxCodeLength)
	}
	raw, err := codeBase32.DecodeString(digits)
	if n := len(raw) - crc32.Size; err == nil && n >= 0 && crc32.ChecksumIEEE(raw[:n]) == binary.BigEndian.Uint32(raw[n:]) {
		return raw[:n], nil
	}
	return nil, fmt.Errorf("the %s is mistyped or cut short; copy all of it again", noun)
}
