package pack

import (
	"strings"
	"testing"

	"bridgehead/sim"
)

// The release wrote these codes. They are never written again.
func TestGoldenDeckCodesAreWrittenAndReadAsReleased(t *testing.T) {
	p := Builtin("woodland", 1)
	for code, cards := range map[string]string{
		"DECK1-HPRYAADC45YAAFSAYAAAUDMQABYVF4AA2KMQAAA7QJAABMDNIAAFB3J3": "catapult raccoon badger owl newt boar thorns hedgehog",
		"DECK1-ORKSIUWSTEAAAYXHOAAKDMIQAC5GPAAAEX2EAAFQCTYAA3WFCAAKXL6P": "tortoise:swift boar raccoon squirrels toad doe boulder thunderclap",
	} {
		var want sim.Deck
		for slot, id := range strings.Fields(cards) {
			card, err := p.Card(id)
			if err != nil {
				t.Fatal(err)
			}
			want[slot] = card
		}
		if got := p.DeckCode(want); got != code {
			t.Errorf("%s is now written as %s", code, got)
		}
		if got, err := p.Deck(code); err != nil || got.Cards != want {
			t.Errorf("%s is now read as %v, %v", code, got.Cards, err)
		}
	}
}
