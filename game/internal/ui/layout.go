package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// An ebiten.Key is a position, named for what a US keyboard has there. This
// file is about what the player's own keyboard has there.

// layoutLife is how long a key's character is remembered. Asking the system
// takes a trip to the main thread, and the player may switch layouts at any time.
const layoutLife = time.Second

// layout remembers the characters of the keys that have been asked about.
type layout struct {
	characters map[ebiten.Key]string
	since      time.Time
	// hasISOKey is set once the key beside the left Shift has been struck. Not every
	// keyboard has it, and Ebitengine ends the game if asked about a key that is missing.
	hasISOKey bool
}

var punctuation = []ebiten.Key{
	ebiten.KeyBackquote, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyBracketLeft, ebiten.KeyBracketRight, ebiten.KeyBackslash,
	ebiten.KeySemicolon, ebiten.KeyQuote, ebiten.KeyComma, ebiten.KeyPeriod, ebiten.KeySlash,
}

// usLetter returns the small letter that a US keyboard has at a key, or "".
func usLetter(key ebiten.Key) string {
	if name := key.String(); len(name) == 1 {
		return strings.ToLower(name)
	}
	return ""
}

// Character returns what a letter or punctuation key types on the player's
// keyboard. It is empty for any other key, and where the system does not say.
func (in *Input) Character(key ebiten.Key) string {
	l := &in.layout
	if usLetter(key) == "" && !slices.Contains(punctuation, key) && (key != ebiten.KeyIntlBackslash || !l.hasISOKey) {
		return ""
	}
	if time.Since(l.since) > layoutLife {
		l.characters, l.since = map[ebiten.Key]string{}, time.Now()
	}
	if _, known := l.characters[key]; !known {
		l.characters[key] = strings.ToLower(ebiten.KeyName(key))
	}
	return l.characters[key]
}

// Shortcut takes Ctrl, or Command, with the key that has a Latin letter. On a
// keyboard for another script, the letters are where a US keyboard has them.
func (in *Input) Shortcut(letter string) bool {
	if !in.Control {
		return false
	}
	for _, key := range in.Keys {
		if character := in.Character(key); character == letter || usLetter(key) == letter && !in.hasLetter(letter) {
			return in.Take(key)
		}
	}
	return false
}

// hasLetter reports whether some key of the player's keyboard types a letter.
func (in *Input) hasLetter(letter string) bool {
	for key := range ebiten.KeyMax + 1 {
		if in.Character(key) == letter {
			return true
		}
	}
	return false
}

// Typed reports whether one of some characters was typed, wherever the keyboard has it, and hides that from later callers.
func (in *Input) Typed(characters string) bool {
	i := slices.IndexFunc(in.Chars, func(r rune) bool { return strings.ContainsRune(characters, r) })
	if i >= 0 {
		in.Chars = slices.Delete(in.Chars, i, i+1)
	}
	return i >= 0
}
