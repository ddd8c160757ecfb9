// Package scene is the game's screens. A screen is a value whose frame method
// draws it, with package view, and turns the player's input into calls on
// package model or on a match session. It holds no rules of its own.
//
// A screen's fields are all that it can use. routes.go fills them in, and is
// the one place that says which screen leads to which. To add a screen, put its
// state and rules in package model, its frame in a file here, and a route to it.
package scene
