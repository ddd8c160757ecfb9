package model

import (
	"fmt"

	"bridgehead/game/match"
	"bridgehead/net/proof"
)

// LobbySeat is one player's line in a lobby.
type LobbySeat struct {
	Name  string
	Side  int // 0 is the viewer's
	Ready bool
}

// LobbySeats lists a lobby's players, the viewer first.
func LobbySeats(lobby match.Lobby, ownName string) []LobbySeat {
	return []LobbySeat{{ownName, 0, lobby.Ready}, {lobby.PeerName, 1, lobby.PeerReady}}
}

// MayEditTerms reports whether the viewer can change the match on offer.
func MayEditTerms(lobby match.Lobby) bool { return lobby.Host && !lobby.Signing }

// Term is one line of the terms, as the viewer reads it.
type Term struct{ Label, Value string }

// ReadTerms lists the terms on offer in a lobby that has some.
func ReadTerms(lobby match.Lobby) []Term {
	own, other := proof.Guest, proof.Host
	if lobby.Host {
		own, other = other, own
	}
	t := lobby.Terms
	return []Term{
		{"Mode", t.Mode.Name}, {"Map", t.Map.Name},
		{"Your level", LevelName(t.Levels[own])}, {"Their level", LevelName(t.Levels[other])},
	}
}

// LevelName returns what a level is called in the terms.
func LevelName(level int32) string { return fmt.Sprint("Level ", level) }

// Step is what the main button of a lobby or a summary does.
type Step int

// The steps.
const (
	Wait    Step = iota // nothing: the button is disabled, and its label says why
	Ready               // take the terms on offer
	Unready             // take that back
)

// LobbyStep returns the label and the effect of a lobby's main button.
func LobbyStep(lobby match.Lobby) (string, Step) {
	switch {
	case lobby.Signing:
		return "Starting…", Wait
	case lobby.Ready:
		return "Not ready after all", Unready
	}
	return "Ready", Ready
}

// RematchStep returns the label and the effect of the main button after a match with other machines.
func RematchStep(s *match.Status) (string, Step) {
	switch {
	case s.Watching && s.Phase == match.Closed:
		return "The host has left", Wait
	case s.Watching:
		return "Waiting for a rematch", Wait
	case !s.Result.Final:
		return "Signing the result…", Wait
	case s.Phase != match.InLobby:
		return "The opponent has left", Wait
	case s.Lobby.Ready:
		return "Waiting for the opponent", Wait
	case s.Lobby.PeerReady:
		return "Accept the rematch", Ready
	}
	return "Rematch", Ready
}
