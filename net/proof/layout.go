package proof

import (
	"crypto/sha256"
	"encoding/binary"
)

// layout builds the bytes to hash or sign. Numbers are four bytes, little-endian.
type layout []byte

func tagged(purpose string) layout { return layout("bridgehead/" + purpose + "\x00") }

func (l layout) raw(b []byte) layout { return append(l, b...) }

func (l layout) text(s string) layout { return append(l.numbers(int32(len(s))), s...) }

func (l layout) numbers(ns ...int32) layout {
	for _, n := range ns {
		l = binary.LittleEndian.AppendUint32(l, uint32(n))
	}
	return l
}

func (l layout) digest() Digest { return sha256.Sum256(l) }
