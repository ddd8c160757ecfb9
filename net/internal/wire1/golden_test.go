package wire1

import (
	"encoding/hex"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"bridgehead/net/internal/codec"
	"bridgehead/net/proof"
)

// samples holds a message of each kind, in which no two fields of one type are equal.
func samples() []codec.Message {
	offer := Offer{
		Serial: 3, Mode: "rush", Levels: [2]int32{4, 5}, Speed: 6,
		Pack: Content{ID: "woodland", Version: 1, Digest: proof.Digest{1}, Text: "cards"},
		Map:  Content{ID: "crossing", Version: 2, Digest: proof.Digest{2}, Text: "tiles"},
	}
	pledge := Pledge{Secret: proof.Digest{3}, Slots: [8]proof.Digest{{4}, 7: {5}}}
	frames := []Frame{{Tick: 300, Signature: proof.Signature{6}, Plays: []Play{
		{Slot: 7, X: 20, Y: 18, Opening: &Opening{Kind: 9, Trait: 2, Salt: proof.Salt{7}}}, {Slot: 255},
	}}}
	pair := Pair{
		{Tick: 40, Hash: 0x0123456789abcdef, Chain: proof.Digest{8}, Signature: proof.Signature{9}},
		{Tick: 80, Hash: 1, Chain: proof.Digest{10}, Signature: proof.Signature{11}},
	}
	agreement := Agreement{
		Signatures: [2]proof.Signature{{12}, {13}}, Secrets: [2]proof.Digest{{14}, {15}},
		Terms: Terms{Protocol: 1, Rules: 2, Pack: proof.Digest{16}, Map: proof.Digest{17}, Mode: "horde", Delay: 4, Parties: [2]Party{
			{Key: proof.Key{18}, Name: "Ash", Level: 5, Pledge: pledge}, {Key: proof.Key{19}, Name: "Björk", Level: 6},
		}},
	}
	return []codec.Message{
		&Hello{Protocol: 1, Rules: 3, Name: "Ash", Role: 2, Secret: proof.Salt{20}},
		&Refuse{Code: 4},
		&offer,
		&Ready{Serial: 3, Pledge: &pledge},
		&Propose{Match: proof.Digest{21}, Delay: 4, Signature: proof.Signature{22}},
		&Accept{Signature: proof.Signature{23}, Secret: proof.Digest{24}},
		&Reveal{Secret: proof.Digest{25}},
		&Emote{Index: 5},
		&Bye{},
		&Frames{Serial: 3, Life: 1, Held: 70000, First: 298, Count: 4, Frames: frames, Clock: -300, Lead: -7},
		&Checkpoint{Life: 1, Checkpoint: pair[0]},
		&Done{Serial: 3},
		&Resume{Match: proof.Digest{26}, Life: 2, Restarted: true, Agreed: -40},
		&History{Life: 1, For: 2, Logs: [2]Log{{Count: 301, Frames: frames}, {Count: 299}}, Agreed: &pair},
		&Begin{Offer: offer, Agreement: agreement},
		&Turns{Until: 302, Frames: [2][]Frame{nil, frames}},
		&Agreed{Pair: pair},
		&End{Disputed: &pair, Fault: &Fault{Seat: 1, Frames: frames}},
	}
}

// The golden file has a line for each kind, as the release encoded its sample.
func TestEveryMessageHasTheReleasesBytes(t *testing.T) {
	golden, err := os.ReadFile("testdata/protocol1-messages.txt")
	lines := strings.Split(strings.TrimSpace(string(golden)), "\n")
	if err != nil || len(lines) != len(Kinds) || len(samples()) != len(Kinds) {
		t.Fatalf("%d kinds have %d samples and %d golden lines: %v", len(Kinds), len(samples()), len(lines), err)
	}
	for kind, m := range samples() {
		if got := fmt.Sprintf("%s %x", reflect.TypeOf(m).Elem().Name(), codec.Encode(m)); got != lines[kind] {
			t.Errorf("this build writes\n%s\nand the release\n%s", got, lines[kind])
		}
		data, _ := hex.DecodeString(strings.Fields(lines[kind])[1])
		if got, err := Kinds.Decode(data); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("the release's %T is read as %+v, %v", m, got, err)
		}
	}
}
