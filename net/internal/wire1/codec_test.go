package wire1

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"bridgehead/net/internal/codec"
)

func TestEveryKindComesBack(t *testing.T) {
	for kind := range Kinds {
		m := Kinds.New(kind)
		if got, err := Kinds.Decode(codec.Encode(m)); m.Kind() != kind || err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%T came back as %+v, %v", m, got, err)
		}
	}
}

func TestHostileMessagesAreRefusedInLittleMemory(t *testing.T) {
	wide := append([]byte{0xdc, 0x20, 0}, make([]byte, 8192)...)
	for want, data := range map[string][]byte{
		"over the limit":      make([]byte, codec.MaxSize+1),
		"msgpack type 0xdd":   {0x92, 9, 0xdd, 0xff, 0xff, 0xff, 0xff},
		"too long an array":   {0x92, 9, 0xdc, 0xff, 0xff},
		"more bytes than":     {0x92, 0, 0xc6, 0x7f, 0xff, 0xff, 0xff},
		"nested too deeply":   bytes.Repeat([]byte{0x91}, 1<<19),
		"too many values":     append([]byte{0xdc, 0, 100}, bytes.Repeat(wide, 100)...),
		"does not fit 32":     {0x92, 7, 0x91, 0xce, 0xff, 0xff, 0xff, 0xff},
		"msgpack type 0xcf":   {0x92, 7, 0x91, 0xcf, 0, 0, 0, 1, 0, 0, 0, 1},
		"msgpack type 0x80":   {0x92, 7, 0x80},
		"no known kind":       {0x92, 99, 0x90},
		"cut short":           {},
		"fields of Reveal":    {0x92, 6, 0x91, 0xc4, 1, 0},
		"fields of Emote":     {0x92, 7, 0x92, 1, 1},
		"is of no known kind": append(codec.Encode(&Bye{}), 0),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Kinds.Decode(data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) || after.TotalAlloc-before.TotalAlloc > 64<<10 {
			t.Errorf("want %q, got %v after allocating %d bytes", want, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestTheLongestHonestHistoryFits(t *testing.T) {
	frames := make([]Frame, 4001)
	for i := range frames {
		frames[i] = Frame{Tick: 36000, Plays: []Play{{Slot: 7, X: 64, Y: 36}}}
	}
	if _, err := Kinds.Decode(codec.Encode(&History{Logs: [2]Log{{36000, frames}, {36000, frames}}, Agreed: new(Pair)})); err != nil {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	for kind := range Kinds {
		f.Add(codec.Encode(Kinds.New(kind)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Kinds.Decode(data); err == nil {
			if again, err := Kinds.Decode(codec.Encode(m)); err != nil || !bytes.Equal(codec.Encode(again), codec.Encode(m)) {
				t.Errorf("%+v does not survive encoding: %v", m, err)
			}
		}
	})
}
