package match

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

var record = flag.Bool("record", false, "add reference matches for the newest rules and pack, and sample peer replays")

// save leaves alone a file that is there, since that is what an earlier build wrote.
func save(t *testing.T, path string, data []byte) {
	t.Helper()
	if _, err := os.Stat(path); err == nil {
		return
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// TestRecordGoldenReplays is a tool. File names carry the versions, so
// recording for a new version leaves the older files to go on being checked.
func TestRecordGoldenReplays(t *testing.T) {
	if !*record {
		t.Skip("give -record to write the golden replays")
	}
	p := pack.Standard()
	versions := fmt.Sprintf("rules%d-pack%d", sim.RulesVersion, p.Version)
	cards, next, trait := p.Cards(), 0, 0
	for i, mode := range []string{"standard", "standard", "rush", "horde", "sandbox"} {
		terms := termsFor(t, mode, 1)
		terms.Map, terms.Levels = pack.Maps()[i%len(pack.Maps())], [2]int32{5, int32(3 + i)}
		o := botMatch(terms, uint32(i+1), [2]bot.Level{bot.Normal, bot.Random})
		if i < 2 {
			o.Bots[1] = NewBot(bot.Normal, &o.Setup, 1)
		}
		for slot := range 2 * sim.DeckSize {
			card := sim.Card{Kind: cards[next%len(cards)]}
			if next++; p.Content.Traits[trait%len(p.Traits)].Fits(&p.Content.Kinds[card.Kind]) {
				card.Trait = sim.TraitID(trait % len(p.Traits))
			}
			o.Decks[slot%2][slot/2], trait = card, trait+1
		}
		r, v := new(Simulator).Play(o)
		if !v.Decided() {
			t.Fatalf("%s ended with %+v", mode, v)
		}
		save(t, fmt.Sprintf("../replay/reference/%s-%d-%s.json", versions, i+1, mode), r.Encode())
	}

	for name, desyncAt := range map[string]sim.Tick{"signed": 0, "void": 500} {
		guest := botPlayer("Birch")
		guest.DesyncAt = desyncAt
		h := host(t, Doors{}, termsFor(t, "standard", 60), botPlayer("Ash"), Options{Headless: true})
		g := join(t, h.Status().Reach.Address, guest, Options{Headless: true})
		if desyncAt == 0 {
			g.at(50 * time.Second)
			m := g.Moment()
			report := replay.Report{Tick: &m.Tick, Hash: &m.Hash, Build: "sample", Platform: "linux/amd64", Log: []string{}}
			save(t, "../replay/testdata/"+versions+"-report.json", report.Encode(m.Replay))
		} else {
			save(t, "../replay/testdata/"+versions+"-void-guest.json", g.end().Result.Replay.Encode())
		}
		save(t, "../replay/testdata/"+versions+"-"+name+"-host.json", h.end().Result.Replay.Encode())
	}
}
