// Package codec is the msgpack form of a message: an array of its kind and an
// array of its fields, in order. It checks shape and size, for every version of
// the protocol. What a message may say is for package lockstep to judge.
package codec

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Message is a pointer to a struct that travels.
type Message interface{ Kind() int }

// Kinds holds a nil pointer to each of a protocol's message types, by kind.
type Kinds []Message

// New returns an empty message of a kind.
func (k Kinds) New(kind int) Message {
	return reflect.New(reflect.TypeOf(k[kind]).Elem()).Interface().(Message)
}

// Encode returns a message's bytes.
func Encode(m Message) []byte {
	var buf bytes.Buffer
	enc := msgpack.NewEncoder(&buf)
	enc.UseArrayEncodedStructs(true)
	enc.UseCompactInts(true)
	if err := errors.Join(enc.EncodeArrayLen(2), enc.EncodeInt(int64(m.Kind())), enc.Encode(m)); err != nil {
		panic(fmt.Sprintf("codec: %T cannot be encoded: %v", m, err))
	}
	return buf.Bytes()
}

var errUnknownKind = errors.New("a message is of no known kind")

// open vets untrusted bytes, and returns the message's kind and its fields.
func open(data []byte) (kind int, fields []byte, err error) {
	if len(data) > MaxSize {
		return 0, nil, fmt.Errorf("a message of %d bytes is over the limit of %d", len(data), MaxSize)
	}
	s := scanner{rest: bytes.NewReader(data)}
	s.dec = msgpack.NewDecoder(s.rest)
	if err := s.value(0); err != nil {
		return 0, nil, fmt.Errorf("a message is malformed: %w", err)
	}
	if s.rest.Len() > 0 || len(data) < 3 || data[0] != msgpcode.FixedArrayLow|2 || data[1] > msgpcode.PosFixedNumHigh {
		return 0, nil, errUnknownKind
	}
	return int(data[1]), data[2:], nil
}

func wrongFields(m Message) error {
	return fmt.Errorf("a message does not have the fields of %s", reflect.TypeOf(m).Elem().Name())
}

// Decode reads one message from untrusted bytes. It must have exactly the fields of its kind.
func (k Kinds) Decode(data []byte) (Message, error) {
	kind, fields, err := open(data)
	if err != nil {
		return nil, err
	}
	if kind >= len(k) || k[kind] == nil {
		return nil, errUnknownKind
	}
	m := k.New(kind)
	if msgpack.Unmarshal(fields, m) != nil {
		return nil, wrongFields(m)
	}
	return m, nil
}
