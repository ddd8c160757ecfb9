// Furnish adds to a home what only the window writes: settings, a saved deck,
// and a bug report on the first replay. The tests build it inside the release's
// tree, so that the release's own code writes them.
package main

import (
	"log"
	"os"
	"path/filepath"
	"time"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/sim/pack"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	home, err := profile.Locate("")
	must(err)
	must(home.UpdateSettings(func(s *profile.Settings) {
		*s = profile.Settings{
			Format: s.Format, Name: "Åsa", Deck: "Night shift", Bot: "hard", Mode: "rush", Map: "quarry", TutorialOffered: true,
			EffectsVolume: 35, MusicVolume: 5, MuteEmotes: true, FullScreen: true, Scale: 110, ReducedMotion: true,
			Colours: "blue-orange", Keys: map[string]string{"card1": "Q"},
			Network: profile.Network{STUN: "127.0.0.1:3478", TURN: "127.0.0.1:3479", TURNUser: "asa", TURNPassword: "not a secret"},
		}
	}))
	siege, err := pack.Standard().Deck("siege")
	must(err)
	must(home.SaveDeck(pack.Standard(), "Night shift", siege.Cards))

	paths, err := filepath.Glob(filepath.Join(home.ReplayDir(), "*.json"))
	must(err)
	doc, err := replay.Open(paths[0])
	must(err)
	sofar := doc.Replay.Until(200, replay.InProgress)
	seen := sofar.Verify()
	report := replay.Report{Tick: &seen.Ticks, Hash: &seen.Hash, Build: "release", Note: "The bear walked backwards.", Log: []string{"a line"}}
	path := home.ReportPath(time.Now()) + ".json"
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, report.Encode(sofar), 0o644))
}
