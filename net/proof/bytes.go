package proof

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"filippo.io/edwards25519"
)

// Key is a player's Ed25519 public key.
type Key [ed25519.PublicKeySize]byte

// Signature is an Ed25519 signature.
type Signature [ed25519.SignatureSize]byte

// Digest is a SHA-256 hash, or a secret of that size.
type Digest [sha256.Size]byte

// Salt hides the card in a deck slot's commitment.
type Salt [16]byte

// KeyOf returns the public half of a private key.
func KeyOf(private ed25519.PrivateKey) Key { return Key(private[ed25519.SeedSize:]) }

// Weak reports whether the key is a point of small order. Anyone can sign for
// such a key, so nothing that it signs is genuine.
func (k Key) Weak() bool {
	point, err := new(edwards25519.Point).SetBytes(k[:])
	return err == nil && point.MultByCofactor(point).Equal(edwards25519.NewIdentityPoint()) == 1
}

// Each of these is hexadecimal in files and raw, of the exact length, on the wire.

// MarshalText implements encoding.TextMarshaler.
func (k Key) MarshalText() ([]byte, error) { return toHex(k[:]) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Key) UnmarshalText(text []byte) error { return fromHex(k[:], text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (k Key) MarshalBinary() ([]byte, error) { return k[:], nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (k *Key) UnmarshalBinary(raw []byte) error { return fill(k[:], raw) }

// MarshalText implements encoding.TextMarshaler.
func (s Signature) MarshalText() ([]byte, error) { return toHex(s[:]) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Signature) UnmarshalText(text []byte) error { return fromHex(s[:], text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (s Signature) MarshalBinary() ([]byte, error) { return s[:], nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Signature) UnmarshalBinary(raw []byte) error { return fill(s[:], raw) }

// MarshalText implements encoding.TextMarshaler.
func (d Digest) MarshalText() ([]byte, error) { return toHex(d[:]) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Digest) UnmarshalText(text []byte) error { return fromHex(d[:], text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (d Digest) MarshalBinary() ([]byte, error) { return d[:], nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (d *Digest) UnmarshalBinary(raw []byte) error { return fill(d[:], raw) }

// MarshalText implements encoding.TextMarshaler.
func (s Salt) MarshalText() ([]byte, error) { return toHex(s[:]) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Salt) UnmarshalText(text []byte) error { return fromHex(s[:], text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (s Salt) MarshalBinary() ([]byte, error) { return s[:], nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (s *Salt) UnmarshalBinary(raw []byte) error { return fill(s[:], raw) }

func toHex(raw []byte) ([]byte, error) { return hex.AppendEncode(nil, raw), nil }

func fromHex(dst, text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(dst) {
		return fmt.Errorf("a key, hash or signature is not %d hexadecimal digits", 2*len(dst))
	}
	return fill(dst, raw)
}

func fill(dst, raw []byte) error {
	if len(raw) != len(dst) {
		return fmt.Errorf("a field has %d bytes in place of %d", len(raw), len(dst))
	}
	copy(dst, raw)
	return nil
}
