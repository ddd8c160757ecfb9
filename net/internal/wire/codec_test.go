package wire

import (
	"bytes"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"bridgehead/net/proof"
)

func TestEveryKindComesBack(t *testing.T) {
	for kind, prototype := range prototypes {
		m := reflect.New(reflect.TypeOf(prototype).Elem()).Interface().(Message)
		if got, err := Decode(Encode(m)); int(m.kind()) != kind || err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%T came back as %+v, %v", m, got, err)
		}
	}
}

func TestHostileMessagesAreRefusedInLittleMemory(t *testing.T) {
	wide := append([]byte{0xdc, 0x20, 0}, make([]byte, maxArray)...)
	for want, data := range map[string][]byte{
		"over the limit":      make([]byte, MaxSize+1),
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
		"is of no known kind": append(Encode(&Bye{}), 0),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) || after.TotalAlloc-before.TotalAlloc > 64<<10 {
			t.Errorf("want %q, got %v after allocating %d bytes", want, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestTheLongestHonestHistoryFits(t *testing.T) {
	frames := make([]proof.Frame, 4001)
	for i := range frames {
		frames[i] = proof.Frame{Tick: 36000, Plays: []proof.Play{{Slot: 7, X: 64, Y: 36}}}
	}
	if _, err := Decode(Encode(&History{Logs: [2]Log{{36000, frames}, {36000, frames}}, Agreed: new(proof.Pair)})); err != nil {
		t.Error(err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, prototype := range prototypes {
		f.Add(Encode(reflect.New(reflect.TypeOf(prototype).Elem()).Interface().(Message)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data); err == nil {
			if again, err := Decode(Encode(m)); err != nil || !bytes.Equal(Encode(again), Encode(m)) {
				t.Errorf("%+v does not survive encoding: %v", m, err)
			}
		}
	})
}
