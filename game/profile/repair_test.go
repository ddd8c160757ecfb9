package profile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"bridgehead/sim/pack"
)

const someSettings = `name = 'Ash'
scale = 110
music_volume = 5
[keys]
card1 = 'Q'
[network]
turn = 'relay:3478'
turn_password = 'hunter2'
`

func TestOneBadSettingResetsOnlyItself(t *testing.T) {
	for _, c := range []struct {
		from, to, notice string
		reset            func(*Settings)
	}{
		{"110", "900", "line 2: scale must be from 80 to 120", func(s *Settings) { s.Scale = 100 }},
		{"110", "'big'", "line 2: the value of scale", func(s *Settings) { s.Scale = 100 }},
		{"110", "", "line 2: the value of scale", func(s *Settings) { s.Scale = 100 }},
		{"= 5", "= -1", "line 3: a volume must be", func(s *Settings) { s.MusicVolume = 50 }},
		{"'Ash'", "Ash", "line 1: the value of name", func(s *Settings) { s.Name = "Player" }},
		{"'Ash'", "'\xc5sa'", "line 1: it is not UTF-8", func(s *Settings) { s.Name = "Player" }},
		{"name", "nmae", `line 1: the key "nmae" is unknown`, func(s *Settings) { s.Name = "Player" }},
		{"'Q'", "7", "line 5: the value of card1", func(s *Settings) { s.Keys = nil }},
		{"'hunter2'", "hunter2", "line 8: the value of turn_password", func(s *Settings) { s.Network.TURNPassword = "" }},
		{"[network]", "[netwrok]", `line 6: the key "netwrok" is unknown`, func(s *Settings) { s.Network.TURN, s.Network.TURNPassword = "", "" }},
		{"scale = 110", "scale = 90\nscale = 110", "line 3: scale is given twice", func(*Settings) {}},
		{"[keys]", "\x00\x00\x00\n[keys]", "line 4", func(*Settings) {}},
	} {
		want, _ := homeWith(t, "settings.toml", someSettings).Settings()
		c.reset(&want)
		content := strings.Replace(someSettings, c.from, c.to, 1)
		h := homeWith(t, "settings.toml", content)
		got, err := h.Settings()
		expectKeptAside(t, h, err, "settings.toml", content, c.notice)
		if !reflect.DeepEqual(got, want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %+v, with %v", c.to, got, err)
		}
		if again, err := h.Settings(); err != nil || !reflect.DeepEqual(again, want) {
			t.Errorf("the next time, %q gave %+v, with %v", c.to, again, err)
		}
	}
}

func TestSettingsCopiedFromAChatOrAPageAreNotDamaged(t *testing.T) {
	want, _ := homeWith(t, "settings.toml", someSettings).Settings()
	for _, text := range []string{"```toml\r\n" + someSettings + "```\r\n", strings.ReplaceAll(someSettings, " = ", "\u00a0=\u00a0")} {
		if got, err := homeWith(t, "settings.toml", text).Settings(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
	if got, err := homeWith(t, "settings.toml", "network.turn_password = 'a\u00a0b'").Settings(); err != nil || got.Network.TURNPassword != "a\u00a0b" {
		t.Errorf("a password with a no-break space gave %+v, %v", got, err)
	}
}

func TestOneBadDeckLosesOnlyItself(t *testing.T) {
	const cards = "['tortoise', 'boar', 'raccoon', 'squirrels',\n 'toad', 'doe', 'boulder', 'thunderclap']"
	deck := func(name, cards string) string { return fmt.Sprintf("[[deck]]\nname = %s\ncards = %s\n", name, cards) }
	for bad, notice := range map[string]string{
		deck("'Short'", "['bear']"):                    `line 6: the deck "Short" has 1 cards`,
		deck("''", cards):                              "line 6: a deck needs a name",
		deck("Bare", cards):                            "line 7: the value of name",
		deck("'Open'", strings.TrimSuffix(cards, "]")): "line 9",
		deck("'Odd'", cards) + "colour = 1\n":          `line 10: the key "deck.colour" is unknown`,
		"[[deck]\nname = 'Half'\n":                     "line 6",
	} {
		content := "format = 1\n" + deck("'First'", cards) + bad + deck("'Last'", cards)
		h := homeWith(t, "decks.toml", content)
		decks, err := h.Decks(pack.Standard())
		expectKeptAside(t, h, err, "decks.toml", content, notice)
		again, err := h.Decks(pack.Standard())
		if len(decks) != 2 || decks[0].Name != "First" || decks[1].Name != "Last" || err != nil || !reflect.DeepEqual(again, decks) {
			t.Errorf("%q left %d decks, and then %d with %v", bad, len(decks), len(again), err)
		}
	}
}

func TestDamageInTheHistoryLosesOnlyItsOwnLine(t *testing.T) {
	const entry = "\n" + `{"outcome":"win","winner":0}`
	zeros := strings.Repeat("\x00", 70_000)
	for name, damage := range map[string]string{
		"zeros after an entry": zeros, "a line of zeros": "\n" + zeros, "a long line": "\n" + strings.Repeat("x", 70_000), "bad JSON": "\n{",
	} {
		h := homeWith(t, "history.jsonl", strings.Repeat(entry, 5)+damage+strings.Repeat(entry, 995))
		if entries, unreadable, err := h.History(); len(entries) != 1000 || unreadable != 1 || err != nil {
			t.Errorf("%s left %d entries and %d unreadable, with %v", name, len(entries), unreadable, err)
		}
	}
}
