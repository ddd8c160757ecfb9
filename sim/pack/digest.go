package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"reflect"
)

// Digest identifies what a pack or a map does. It is taken over the compiled
// rules and the ids, so layout, comments, names and art do not change it.
type Digest [sha256.Size]byte

// String returns the digest in hexadecimal.
func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText writes the digest as String does.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Digest) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != len(d) {
		return errors.New("a digest must be 64 hexadecimal digits")
	}
	*d = Digest(raw)
	return nil
}

func (p *Pack) digest() Digest {
	buf := appendValue([]byte("bridgehead pack\x00"), reflect.ValueOf(*p.Content))
	for _, infos := range [][]Info{p.Kinds, p.Traits} {
		for _, info := range infos {
			buf = appendValue(buf, reflect.ValueOf(info.ID))
		}
	}
	for _, m := range p.Modes {
		buf = appendValue(appendValue(buf, reflect.ValueOf(m.ID)), reflect.ValueOf(m.Rules))
	}
	return sha256.Sum256(buf)
}

func (m *Map) digest() Digest {
	return sha256.Sum256(appendValue([]byte("bridgehead map\x00"), reflect.ValueOf(m.Arena.Layout)))
}

// appendValue writes a value as its length and its bytes, less the zero bytes
// at its end. A field added at the end of any struct, at any depth, is thus
// invisible in the packs that do not use it.
func appendValue(buf []byte, v reflect.Value) []byte {
	var body []byte
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			body = appendValue(body, v.Field(i))
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		body = binary.AppendUvarint(body, uint64(v.Len()))
		for i := range v.Len() {
			body = appendValue(body, v.Index(i))
		}
	case v.Kind() == reflect.String:
		body = []byte(v.String())
	case v.CanInt():
		body = binary.AppendVarint(body, v.Int())
	case v.CanUint():
		body = binary.AppendUvarint(body, v.Uint())
	case v.Bool():
		body = []byte{1}
	}
	body = bytes.TrimRight(body, "\x00")
	return append(binary.AppendUvarint(buf, uint64(len(body))), body...)
}
