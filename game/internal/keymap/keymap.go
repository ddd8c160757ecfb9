// Package keymap says which key does what in a match. A key is a position on
// the keyboard, and the settings file names it as a US keyboard does.
package keymap

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/profile"
)

// Action is something that a key does in a match.
type Action int

// The actions. The other three cards follow FirstCard.
const (
	FirstCard Action = iota
	_
	_
	_
	AimLeft
	AimRight
	AimUp
	AimDown
	Place
	Pause
	Step
	SwitchSide
	Emote
	Actions // how many there are
)

// Card returns the action that chooses the card at a place in the hand.
func Card(place int) Action { return FirstCard + Action(place) }

// bindings names each action in the settings file and on the screen, and gives its usual key.
var bindings = [Actions]struct {
	id, label string
	key       ebiten.Key
}{
	{"card1", "First card", ebiten.KeyDigit1}, {"card2", "Second card", ebiten.KeyDigit2},
	{"card3", "Third card", ebiten.KeyDigit3}, {"card4", "Fourth card", ebiten.KeyDigit4},
	{"left", "Aim left", ebiten.KeyArrowLeft}, {"right", "Aim right", ebiten.KeyArrowRight},
	{"up", "Aim up", ebiten.KeyArrowUp}, {"down", "Aim down", ebiten.KeyArrowDown},
	{"place", "Place the card", ebiten.KeySpace}, {"pause", "Pause", ebiten.KeyP},
	{"step", "One tick (sandbox)", ebiten.KeyPeriod}, {"side", "Switch side (sandbox)", ebiten.KeyS},
	{"emote", "Emotes", ebiten.KeyE},
}

// String returns what the action is called on the screen.
func (a Action) String() string { return bindings[a].label }

// reserved keys do the same thing everywhere, and cannot be bound.
var reserved = []ebiten.Key{ebiten.KeyEscape, ebiten.KeyEnter, ebiten.KeyF8, ebiten.KeyF11}

// Map is the player's bindings, applied to the window's input.
type Map struct {
	Prefs *model.Preferences
	In    *ui.Input
}

// Key returns an action's key: the stored one, or the usual one if that cannot be used.
func (m Map) Key(a Action) ebiten.Key {
	var key ebiten.Key
	name := m.Prefs.Settings.Keys[bindings[a].id]
	if err := key.UnmarshalText([]byte(name)); err != nil || slices.Contains(reserved, key) {
		return bindings[a].key
	}
	return key
}

// Pressed reports whether an action's key was struck, and hides that from later callers.
func (m Map) Pressed(a Action) bool { return m.In.Take(m.Key(a)) }

// Axis takes the keys of two opposite actions, and returns −1, 0 or 1.
func (m Map) Axis(less, more Action) int { return m.In.Axis(m.Key(less), m.Key(more)) }

var shortNames = map[string]string{"ArrowLeft": "←", "ArrowRight": "→", "ArrowUp": "↑", "ArrowDown": "↓", "Period": ".", "Comma": ","}

// Label returns what an action's key says on the player's keyboard. The top row
// goes by its digits, which keyboards show even where they need Shift.
func (m Map) Label(a Action) string {
	if character := m.In.Character(m.Key(a)); character != "" {
		return strings.ToUpper(character)
	}
	name := strings.TrimPrefix(m.Key(a).String(), "Digit")
	if short, ok := shortNames[name]; ok {
		return short
	}
	return name
}

// Bind gives an action a key, unless that is reserved. An action that had the key gets this one's old key.
func (m Map) Bind(a Action, key ebiten.Key) {
	if slices.Contains(reserved, key) {
		return
	}
	unusual := map[string]string{}
	for other := range Actions {
		now := m.Key(other)
		if other == a {
			now = key
		} else if now == key {
			now = m.Key(a)
		}
		if now != bindings[other].key {
			unusual[bindings[other].id] = now.String()
		}
	}
	m.Prefs.Change(func(s *profile.Settings) { s.Keys = unusual })
}

// Reset gives every action its usual key.
func (m Map) Reset() { m.Prefs.Change(func(s *profile.Settings) { s.Keys = nil }) }
