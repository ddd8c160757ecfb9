package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// The limits on one message. The largest honest one is the History of a match
// with the most plays allowed.
const (
	MaxSize   = 1 << 20
	maxDepth  = 10
	maxArray  = 8192
	maxValues = 100_000
)

// Encode returns a message's bytes.
func Encode(m Message) []byte {
	var buf bytes.Buffer
	enc := msgpack.NewEncoder(&buf)
	enc.UseArrayEncodedStructs(true)
	enc.UseCompactInts(true)
	if err := errors.Join(enc.EncodeArrayLen(2), enc.EncodeInt(int64(m.kind())), enc.Encode(m)); err != nil {
		panic(fmt.Sprintf("wire: %T cannot be encoded: %v", m, err))
	}
	return buf.Bytes()
}

// Decode reads one message from untrusted bytes.
func Decode(data []byte) (Message, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", len(data), MaxSize)
	}
	s := scanner{rest: bytes.NewReader(data)}
	s.dec = msgpack.NewDecoder(s.rest)
	if err := s.value(0); err != nil {
		return nil, fmt.Errorf("a message is malformed: %w", err)
	}
	if s.rest.Len() > 0 || len(data) < 3 || data[0] != msgpcode.FixedArrayLow|2 || int(data[1]) >= len(prototypes) {
		return nil, errors.New("a message is of no known kind")
	}
	m := reflect.New(reflect.TypeOf(prototypes[data[1]]).Elem()).Interface().(Message)
	if err := msgpack.Unmarshal(data[2:], m); err != nil {
		return nil, fmt.Errorf("a message does not have the fields of %s", reflect.TypeOf(m).Elem().Name())
	}
	return m, nil
}

// scanner vets a message before msgpack builds anything from it. Left to
// itself, msgpack allocates whatever length a message declares, recurses
// without limit, and wraps numbers that do not fit their field.
type scanner struct {
	rest   *bytes.Reader
	dec    *msgpack.Decoder
	values int
}

func (s *scanner) value(depth int) error {
	code, err := s.dec.PeekCode()
	if s.values++; err != nil {
		return errors.New("it is cut short")
	}
	switch {
	case depth > maxDepth || s.values > maxValues:
		return errors.New("it is nested too deeply or holds too many values")
	case code == msgpcode.Nil || code == msgpcode.True || code == msgpcode.False:
		return s.dec.Skip()
	case msgpcode.IsFixedNum(code) || code >= msgpcode.Uint8 && code <= msgpcode.Int32 && code != msgpcode.Uint64:
		if n, err := s.dec.DecodeInt64(); err != nil || n > math.MaxInt32 {
			return errors.New("it holds a number that does not fit 32 bits")
		}
		return nil
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		n, err := s.dec.DecodeBytesLen()
		if err != nil || n < 0 || n > s.rest.Len() {
			return errors.New("it declares more bytes than it has")
		}
		_, err = s.rest.Seek(int64(n), io.SeekCurrent)
		return err
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16:
		n, err := s.dec.DecodeArrayLen()
		if err != nil || n > min(maxArray, s.rest.Len()) {
			return errors.New("it declares too long an array")
		}
		for ; n > 0 && err == nil; n-- {
			err = s.value(depth + 1)
		}
		return err
	}
	return fmt.Errorf("it uses msgpack type %#x, which the protocol does not", code)
}
