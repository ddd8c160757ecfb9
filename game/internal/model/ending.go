package model

import (
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/sim"
)

// Mood is what some news means for the player. It decides the colour, the icon and the sound.
type Mood int

// The moods.
const (
	Neutral Mood = iota
	Good
	Bad
	Void
	Unfinished
)

// Headline is news in a word or three.
type Headline struct {
	Text string
	Mood Mood
}

// Ending tells a result to the player in a seat, or to an onlooker.
func Ending(r replay.Result, labels [2]string, seat sim.Seat, onlooker bool) Headline {
	switch {
	case r.Winner != nil && onlooker:
		return Headline{"Won by " + labels[*r.Winner], Good}
	case r.Winner != nil && *r.Winner == seat:
		return Headline{"Victory", Good}
	case r.Winner != nil:
		return Headline{"Defeat", Bad}
	case r.Outcome == replay.Draw:
		return Headline{"Draw", Neutral}
	case r.Outcome == replay.Void:
		return Headline{"Match void", Void}
	}
	return Headline{"Unfinished", Unfinished}
}

// Explanation says why a match ended as it did.
func Explanation(result *match.Result, labels [2]string) string {
	why := result.Explain(labels)
	if result.Detail != "" {
		why += " The cause: " + result.Detail + "."
	}
	if result.Outcome == replay.Void {
		why += " Nobody wins."
	}
	return why
}

// Signatures says who has signed the result of a match with other machines.
func Signatures(result *match.Result) string {
	refereed := result.Replay.Roster().Referee != nil
	switch {
	case refereed && result.Signed:
		return "Refereed and signed"
	case refereed:
		return "Refereed, not signed"
	case result.Signed:
		return "Signed by both"
	}
	return "Not signed by both"
}
