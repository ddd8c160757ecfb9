// Package model is the state and the rules of the window's screens: what a
// click on a card does, what a lobby allows, when a banner is due. It draws
// nothing and reads no input device, so it is tested without a window.
//
// The screens in package scene turn input into calls on these types, and draw
// what the types then hold. Except where a comment says so, everything here
// belongs to the window's goroutine.
package model

import (
	"bridgehead/render/sound"
	"bridgehead/sim"
)

// Speaker plays sounds. A [sound.Player] is one.
type Speaker interface {
	Play(sound.Cue)
	SetUrgent(urgent bool)
}

// Session takes a player's plays. Every match session is one.
type Session interface{ Play(sim.Input) }
