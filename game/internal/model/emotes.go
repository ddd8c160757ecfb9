package model

import (
	"time"

	"bridgehead/game/match"
	"bridgehead/render/sound"
)

const (
	emoteTime = 2500 * time.Millisecond
	// emoteGap is the least time between two of one's own. Any sooner and the peer would drop the second.
	emoteGap = 1200 * time.Millisecond
)

// Emotes is the last gesture of each side: 0 is the viewer's, and 1 the opponent's.
type Emotes struct {
	index [2]int
	since [2]time.Time
}

// Receive shows the gestures that a session reports, but for the opponent's if they are muted.
func (e *Emotes) Receive(now time.Time, made []match.Emote, muted bool, speaker Speaker) {
	for _, m := range made {
		side := 1
		if m.Mine {
			side = 0
		} else if muted {
			continue
		}
		e.index[side], e.since[side] = m.Index, now
		speaker.Play(sound.Pick)
	}
}

// Showing returns a side's gesture, while it lasts.
func (e *Emotes) Showing(now time.Time, side int) (index int, showing bool) {
	return e.index[side], now.Sub(e.since[side]) < emoteTime
}

// MaySend reports whether it is long enough since the viewer's last gesture.
func (e *Emotes) MaySend(now time.Time) bool { return now.Sub(e.since[0]) > emoteGap }
