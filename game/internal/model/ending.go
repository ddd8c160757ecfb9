package model

import (
	"bridgehead/game/internal/stats"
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

// Summary is what the screen after a match says of it.
type Summary struct {
	Result    *match.Result
	Stats     *stats.Match
	Why       string
	Diagnosis string // of a void
}

// Summarise simulates a finished match once more, to sum it up.
func Summarise(result *match.Result) *Summary {
	r := result.Replay
	s := &Summary{Result: result, Stats: stats.Of(r), Why: result.Explain(r.Labels())}
	if result.Detail != "" {
		s.Why += " The cause: " + result.Detail + "."
	}
	if result.Outcome != replay.Void {
		return s
	}
	if d, err := replay.Diagnose(r, nil); err == nil {
		s.Why += " Nobody wins."
		s.Diagnosis = d.Summary
	}
	return s
}
