package ui

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Input is what the player has done since the last frame.
type Input struct {
	Mouse                           Point
	Moved, Down                     bool
	Pressed, Released, RightPressed bool
	Wheel                           float64      // in notches; a touchpad gives fractions
	Keys                            []ebiten.Key // struck, or repeating, and not yet taken
	Chars                           []rune
	Shift, Control                  bool

	layout         layout
	wheelRest      float64 // the part of a notch that has not been used yet
	pixelX, pixelY float64
	held           ebiten.Key
	repeatAt       time.Time
}

// A key that is held repeats after repeatDelay, every repeatGap.
const (
	repeatDelay = 350 * time.Millisecond
	repeatGap   = 45 * time.Millisecond
)

var repeating = []ebiten.Key{
	ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown,
	ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyPeriod,
}

// Poll gathers input. It is called from the game's Update.
func (in *Input) Poll() {
	x, y := ebiten.CursorPosition()
	in.Moved = in.Moved || float64(x) != in.pixelX || float64(y) != in.pixelY
	in.pixelX, in.pixelY = float64(x), float64(y)
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	in.Pressed = in.Pressed || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.Released = in.Released || inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	in.RightPressed = in.RightPressed || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight)
	_, wheel := ebiten.Wheel()
	in.Wheel += wheel
	in.Chars = ebiten.AppendInputChars(in.Chars)
	in.Shift = down(ebiten.KeyShiftLeft, ebiten.KeyShiftRight)
	in.Control = down(ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight)
	if down(ebiten.KeyAltLeft, ebiten.KeyAltRight) {
		in.Control = false // on Windows, AltGr arrives as Ctrl and Alt, and types a character
	}

	now := time.Now()
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		in.Keys = append(in.Keys, key)
		in.held, in.repeatAt = key, now.Add(repeatDelay)
		in.layout.hasISOKey = in.layout.hasISOKey || key == ebiten.KeyIntlBackslash
	}
	if ebiten.IsKeyPressed(in.held) && slices.Contains(repeating, in.held) && now.After(in.repeatAt) {
		in.Keys = append(in.Keys, in.held)
		in.repeatAt = now.Add(repeatGap)
	}
}

// down also counts a key that was let go within the frame, as in a quick shortcut.
func down(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(k ebiten.Key) bool { return ebiten.IsKeyPressed(k) || inpututil.IsKeyJustReleased(k) })
}

func (in *Input) reset() {
	in.Moved, in.Pressed, in.Released, in.RightPressed = false, false, false, false
	in.Wheel, in.Keys, in.Chars = 0, in.Keys[:0], in.Chars[:0]
}

// Take reports whether one of the keys was struck, and hides that from later callers.
func (in *Input) Take(keys ...ebiten.Key) bool {
	i := slices.IndexFunc(in.Keys, func(k ebiten.Key) bool { return slices.Contains(keys, k) })
	if i >= 0 {
		in.Keys = slices.Delete(in.Keys, i, i+1)
	}
	return i >= 0
}

// Axis takes a pair of opposite keys, and returns −1, 0 or 1.
func (in *Input) Axis(less, more ebiten.Key) int {
	if in.Take(less) {
		return -1
	} else if in.Take(more) {
		return 1
	}
	return 0
}

// Notches takes the wheel's movement, and returns the whole notches that it has added up to.
func (in *Input) Notches() int {
	if in.Wheel*in.wheelRest < 0 { // it has turned back
		in.wheelRest = 0
	}
	whole, rest := math.Modf(in.wheelRest + in.Wheel)
	in.Wheel, in.wheelRest = 0, rest
	return int(whole)
}

// Back takes the key that leaves a screen or a dialog.
func (in *Input) Back() bool { return in.Take(ebiten.KeyEscape) }

// Enter takes either Enter key.
func (in *Input) Enter() bool { return in.Take(ebiten.KeyEnter, ebiten.KeyNumpadEnter) }
