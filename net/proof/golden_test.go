package proof

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"testing"

	"bridgehead/sim"
)

// These tests spell out the bytes that the release hashes and signs.

// spelt returns a tag and the bytes of some hexadecimal fields. A field such as
// "07*32" is the byte 07 and then zeros, 32 bytes in all.
func spelt(tag string, fields ...string) []byte {
	data := []byte("bridgehead/" + tag + "\x00")
	for field := range strings.FieldsSeq(strings.Join(fields, " ")) {
		digits, size, padded := strings.Cut(field, "*")
		raw, _ := hex.DecodeString(digits)
		if padded {
			raw = append(raw, make([]byte, map[string]int{"16": 16, "32": 32}[size]-len(raw))...)
		}
		data = append(data, raw...)
	}
	return data
}

var goldenKey = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))

func expectHash(t *testing.T, got Digest, of []byte) {
	t.Helper()
	if got != sha256.Sum256(of) {
		t.Errorf("%x is not the hash of %q", got, of)
	}
}

func expectSignature(t *testing.T, got Signature, of []byte) {
	t.Helper()
	if !bytes.Equal(got[:], ed25519.Sign(goldenKey, of)) {
		t.Errorf("%x is not the signature of %q", got, of)
	}
}

func TestGoldenCommitments(t *testing.T) {
	sealed := Sealed{Secret: Digest{2}, Cards: sim.Deck{3: {Kind: 9, Trait: 4}}, Salts: [sim.DeckSize]Salt{3: {5}}}
	pledge := sealed.Pledge(Key{1})
	expectHash(t, pledge.Secret, spelt("secret", "01*32 02*32"))
	expectHash(t, pledge.Slots[3], spelt("slot", "01*32 03000000 09000000 04000000 05*16"))
}

func TestGoldenTermsAndLot(t *testing.T) {
	a := Agreement{Secrets: [2]Digest{{0x0c}, {0x0d}}, Terms: Terms{
		Protocol: 1, Rules: 2, Pack: Digest{3}, Map: Digest{4}, Mode: "rush", Delay: 5,
		Parties: [2]Party{
			{Key: Key{6}, Name: "Å", Level: 7, Pledge: Pledge{Secret: Digest{8}, Slots: [sim.DeckSize]Digest{{9}}}},
			{Key: Key{0x0a}, Name: "B", Level: 1, Pledge: Pledge{Slots: [sim.DeckSize]Digest{7: {0x0b}}}},
		},
	}}
	sevenSlots := strings.Repeat("00*32 ", 7)
	terms := spelt("terms", "01000000 02000000 03*32 04*32 04000000 72757368 05000000",
		"06*32 02000000 c385 07000000 08*32 09*32", sevenSlots,
		"0a*32 01000000 42 01000000 00*32", sevenSlots, "0b*32")
	id := a.Terms.ID()
	expectHash(t, id, terms)
	expectSignature(t, a.Terms.Sign(goldenKey), terms)

	lot := sha256.Sum256(spelt("lot", hex.EncodeToString(id[:]), "0c*32 0d*32"))
	if seed, hostSeat := a.Lot(); seed != binary.LittleEndian.Uint32(lot[:]) || hostSeat != sim.Seat(lot[4]&1) {
		t.Errorf("the lot %x gave the seed %d and the seat %d", lot, seed, hostSeat)
	}
}

func TestGoldenFrameChainAndCheckpoint(t *testing.T) {
	f := Frame{Tick: 300, Plays: []Play{{Slot: 7, X: 20, Y: 18, Opening: &Opening{Kind: 9, Trait: 2, Salt: Salt{3}}}, {Slot: sim.Resign}}}
	f.Sign(goldenKey, Digest{4}, 1)
	expectSignature(t, f.Signature, spelt("frame", "04*32 01000000 2c010000 02000000",
		"07000000 14000000 12000000 01000000 09000000 02000000 03*16", "ff000000 00000000 00000000 00000000"))

	turn := sim.Turn{
		Inputs:   []sim.Input{{Tick: 300, Seat: 1, Slot: 7, X: 20, Y: 18}, {Tick: 300, Slot: 2, X: 3, Y: 4}, {Tick: 300, Slot: 2, X: 3, Y: 1}},
		Openings: []sim.Opening{{Seat: 1, Slot: 7, Card: sim.Card{Kind: 9, Trait: 2}}, {Slot: 2, Card: sim.Card{Kind: 6}}},
	}
	expectHash(t, Chain(Digest{5}, turn), spelt("chain", "05*32 03000000 02000000",
		"2c010000 00000000 02000000 03000000 01000000", "2c010000 00000000 02000000 03000000 04000000",
		"2c010000 01000000 07000000 14000000 12000000",
		"00000000 02000000 06000000 00000000", "01000000 07000000 09000000 02000000"))

	c := Checkpoint{Tick: 40, Hash: 0x0123456789abcdef, Chain: Digest{6}}
	c.Sign(goldenKey, Digest{4}, 1)
	expectSignature(t, c.Signature, spelt("checkpoint", "04*32 01000000 28000000 efcdab8967452301 06*32"))
}

func TestGoldenPhrase(t *testing.T) {
	sum, words := sha256.Sum256(spelt("phrase", "01*32 02*32")), strings.Fields(phraseWords)
	if got := Phrase(Key{2}, Key{1}); got != "timber chestnut echo weasel dawn valley" || !strings.HasPrefix(got, words[sum[0]%128]+" "+words[sum[1]%128]) {
		t.Errorf("got %q", got)
	}
	if got := sha256.Sum256([]byte(strings.Join(words, " "))); hex.EncodeToString(got[:8]) != "e04d1ba3df94cee8" {
		t.Errorf("the list of words now has the hash %x", got[:8])
	}
}
