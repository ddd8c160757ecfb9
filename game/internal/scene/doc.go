// Package scene is the game's screens. Each is a value with a frame method that
// draws it and acts on the player's input. Screens give orders to match
// sessions and show their pictures; they hold no rules of their own.
package scene
