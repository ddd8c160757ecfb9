package sim

import (
	"encoding/binary"
	"encoding/hex"
	"errors"

	"github.com/zeebo/xxh3"
)

// Hash is the fingerprint of a State or of one of its sections.
type Hash uint64

// String returns the hash as 16 hexadecimal digits.
func (h Hash) String() string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, uint64(h)))
}

// MarshalText writes the hash as String does.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Hash) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != 8 {
		return errors.New("a hash must be 16 hexadecimal digits")
	}
	*h = Hash(binary.BigEndian.Uint64(raw))
	return nil
}

// SectionHashes returns the xxh3 of each section.
func (st *State) SectionHashes() (hashes [Sections]Hash) {
	buf := make([]byte, 0, 4096) // on the stack; ordinary matches fit
	for section := range Sections {
		buf = st.appendSection(buf[:0], section)
		hashes[section] = Hash(xxh3.Hash(buf))
	}
	return hashes
}

// Hash returns the fingerprint that peers compare and replays record: the
// section hashes, as little-endian bytes, folded by FNV-1a.
func (st *State) Hash() Hash {
	var buf [8 * Sections]byte
	for section, h := range st.SectionHashes() {
		binary.LittleEndian.PutUint64(buf[8*section:], uint64(h))
	}
	return fnv1a(buf[:])
}

func fnv1a(data []byte) Hash {
	h := Hash(0xcbf29ce484222325)
	for _, b := range data {
		h = (h ^ Hash(b)) * 0x100000001b3
	}
	return h
}
