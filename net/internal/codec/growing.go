package codec

import (
	"bytes"
	"encoding"
	"errors"
	"reflect"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// FirstOptional is the first of the kinds that a reader may skip if it does not know them.
const FirstOptional = 96

// DecodeGrowing is [Kinds.Decode] for a protocol that can grow. A struct may have
// more fields than this build knows, which are skipped, or fewer, which are left
// zero, but not none. An optional message of an unknown kind gives neither a message nor an error.
func (k Kinds) DecodeGrowing(data []byte) (Message, error) {
	kind, fields, err := open(data)
	switch {
	case err != nil:
		return nil, err
	case kind < len(k) && k[kind] != nil:
		m := k.New(kind)
		if decodeValue(msgpack.NewDecoder(bytes.NewReader(fields)), reflect.ValueOf(m).Elem()) != nil {
			return nil, wrongFields(m)
		}
		return m, nil
	case kind >= FirstOptional:
		return nil, nil
	}
	return nil, errUnknownKind
}

// decodeValue walks what can hold a struct, since msgpack insists on an exact
// number of fields. It leaves everything else to msgpack.
func decodeValue(dec *msgpack.Decoder, v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer:
		if code, _ := dec.PeekCode(); code == msgpcode.Nil {
			return dec.Skip()
		}
		v.Set(reflect.New(v.Type().Elem()))
		return decodeValue(dec, v.Elem())
	case reflect.Struct, reflect.Slice:
		return decodeList(dec, v)
	}
	if raw, ok := v.Addr().Interface().(encoding.BinaryUnmarshaler); ok {
		data, err := dec.DecodeBytes()
		return errors.Join(err, raw.UnmarshalBinary(data))
	}
	return dec.DecodeValue(v)
}

func decodeList(dec *msgpack.Decoder, v reflect.Value) error {
	n, err := dec.DecodeArrayLen()
	// Without this, one byte could stand for a struct of hundreds.
	if v.Kind() == reflect.Struct && n < min(v.NumField(), 1) {
		return errors.New("a struct has no fields")
	}
	for i := 0; i < n && err == nil; i++ {
		switch {
		case v.Kind() == reflect.Slice:
			v.Grow(1)
			v.SetLen(i + 1)
			err = decodeValue(dec, v.Index(i))
		case i < v.NumField():
			err = decodeValue(dec, v.Field(i))
		default:
			err = dec.Skip()
		}
	}
	return err
}
