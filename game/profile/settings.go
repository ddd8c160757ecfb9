package profile

import (
	"errors"
	"fmt"
	"maps"
	"strings"
)

// Settings is settings.toml.
type Settings struct {
	Format int    `toml:"format"`
	Name   string `toml:"name"`
	Deck   string `toml:"deck" comment:"The deck, opponent, mode and map last chosen."`
	Bot    string `toml:"bot"`
	Mode   string `toml:"mode"`
	Map    string `toml:"map"`

	TutorialOffered bool `toml:"tutorial_offered"`

	EffectsVolume int  `toml:"effects_volume" comment:"0 to 100."`
	MusicVolume   int  `toml:"music_volume"`
	MuteEmotes    bool `toml:"mute_emotes"`

	FullScreen    bool   `toml:"full_screen"`
	Scale         int    `toml:"scale" comment:"Size of the interface, 80 to 120 percent."`
	ReducedMotion bool   `toml:"reduced_motion"`
	Colours       string `toml:"colours"`

	Keys    map[string]string `toml:"keys,omitempty" comment:"Only the keys that differ from the usual ones."`
	Network Network           `toml:"network"`
}

// Network names the servers that may be asked once the player has agreed.
type Network struct {
	STUN         string `toml:"stun"`
	TURN         string `toml:"turn" comment:"A relay for when routers cannot be punched through, as host:port."`
	TURNUser     string `toml:"turn_user"`
	TURNPassword string `toml:"turn_password"`
}

// The bounds of Settings.Scale.
const (
	MinScale = 80
	MaxScale = 120
)

func (s *Settings) reset() {
	*s = Settings{
		Format: formatVersion, Name: "Player", Bot: "easy", EffectsVolume: 80, MusicVolume: 50, Scale: 100,
		Network: Network{STUN: "stun.cloudflare.com:3478"},
	}
}

func (s *Settings) check() error {
	switch {
	case min(s.EffectsVolume, s.MusicVolume) < 0 || max(s.EffectsVolume, s.MusicVolume) > 100:
		return errors.New("a volume must be from 0 to 100")
	case s.Scale < MinScale || s.Scale > MaxScale:
		return fmt.Errorf("scale must be from %d to %d", MinScale, MaxScale)
	}
	return nil
}

func (s *Settings) version() int { return s.Format }

// split makes a part of each line, with its table's header before it. The lines
// under an unknown header are left out, since nothing says where they belong.
func (*Settings) split(text string) (parts []part) {
	header, known := "", true
	for i, line := range strings.Split(text, "\n") {
		if isHeader(line) {
			p := part{text: line, above: i, line: i + 1}
			var trial Settings
			trial.reset()
			header, known = line, trial.add(p) == nil
			parts = append(parts, p)
		} else if known {
			parts = append(parts, part{text: header + "\n" + line, above: i - 1, line: i + 1})
		}
	}
	return parts
}

func (s *Settings) add(p part) error {
	trial := *s
	trial.Keys = maps.Clone(s.Keys)
	err := decode(p, &trial)
	if err == nil {
		*s = trial
	}
	return err
}

// Settings returns the player's settings. They are fit for use even with an error,
// which then says what could not be read and has its default.
func (h Home) Settings() (Settings, error) { return load[Settings](h, "settings.toml") }

// UpdateSettings changes the stored settings.
func (h Home) UpdateSettings(change func(*Settings)) error {
	return update(h, "settings.toml", change)
}
