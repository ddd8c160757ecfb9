package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// The limits on one message. The largest honest one is the history of a match
// with the most plays allowed.
const (
	MaxSize   = 1 << 20
	maxDepth  = 10
	maxArray  = 8192
	maxValues = 100_000
)

// scanner vets a message before msgpack builds anything from it. Left to
// itself, msgpack allocates whatever length a message declares, recurses
// without limit, and wraps numbers that do not fit their field.
type scanner struct {
	rest   *bytes.Reader
	dec    *msgpack.Decoder
	values int
}

func (s *scanner) value(depth int) error {
	s.values++
	code, err := s.dec.PeekCode()
	if err != nil {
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
