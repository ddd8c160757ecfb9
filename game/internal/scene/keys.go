package scene

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/profile"
)

// action is something that a key does in a match.
type action int

const (
	firstCard action = iota
	_
	_
	_
	aimLeft
	aimRight
	aimUp
	aimDown
	place
	pause
	step
	switchSide
	emote
)

// binding names an action in the settings file and on the screen, and gives its usual key.
type binding struct {
	id, label string
	key       ebiten.Key
}

var bindings = [...]binding{
	{"card1", "First card", ebiten.KeyDigit1}, {"card2", "Second card", ebiten.KeyDigit2},
	{"card3", "Third card", ebiten.KeyDigit3}, {"card4", "Fourth card", ebiten.KeyDigit4},
	{"left", "Aim left", ebiten.KeyArrowLeft}, {"right", "Aim right", ebiten.KeyArrowRight},
	{"up", "Aim up", ebiten.KeyArrowUp}, {"down", "Aim down", ebiten.KeyArrowDown},
	{"place", "Place the card", ebiten.KeySpace}, {"pause", "Pause", ebiten.KeyP},
	{"step", "One tick (sandbox)", ebiten.KeyPeriod}, {"side", "Switch side (sandbox)", ebiten.KeyS},
	{"emote", "Emotes", ebiten.KeyE},
}

// reservedKeys do the same thing everywhere.
var reservedKeys = []ebiten.Key{ebiten.KeyEscape, ebiten.KeyEnter, ebiten.KeyF8, ebiten.KeyF11}

func (a *App) key(act action) ebiten.Key {
	var key ebiten.Key
	if name := a.settings.Keys[bindings[act].id]; name == "" || key.UnmarshalText([]byte(name)) != nil || slices.Contains(reservedKeys, key) {
		return bindings[act].key
	}
	return key
}

func (a *App) does(act action) bool { return a.In.Take(a.key(act)) }

func (a *App) keyName(act action) string {
	name := strings.TrimPrefix(a.key(act).String(), "Digit")
	if short, ok := map[string]string{"ArrowLeft": "←", "ArrowRight": "→", "ArrowUp": "↑", "ArrowDown": "↓", "Period": ".", "Comma": ","}[name]; ok {
		return short
	}
	return name
}

// bind gives an action a key. An action that had that key gets this one's old key.
func (a *App) bind(act action, key ebiten.Key) {
	keys := map[string]string{}
	for other, b := range bindings {
		now := a.key(action(other))
		if action(other) == act {
			now = key
		} else if now == key {
			now = a.key(act)
		}
		if now != b.key {
			keys[b.id] = now.String()
		}
	}
	a.change(func(s *profile.Settings) { s.Keys = keys })
}
