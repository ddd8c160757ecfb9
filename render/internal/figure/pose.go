package figure

import "github.com/hajimehoshi/ebiten/v2"

// Action is what a figure is doing.
type Action int

// Idle, Walk, Charge and Stunned repeat. The others play once.
const (
	Idle    Action = iota
	Walk           // one cycle is two steps, or one hop
	WindUp         // ends fully drawn back
	Strike         // follows WindUp: lands in its first sixth, then recovers
	Charge         // a leaning gallop
	Leap           // the tuck and tilt only; the caller lifts the figure
	Stunned        // slumps and sways
	Fall           // topples or collapses, and has faded out by the end
)

// Pose is everything about a figure that changes from frame to frame.
type Pose struct {
	Action Action
	// Phase counts cycles of a repeating action, and runs from 0 to 1 through
	// any other. About one cycle a second suits Idle, and two suit Walk.
	Phase      float64
	FaceLeft   bool
	Unshielded bool
	// Flash, from 0 to 1, brightens the figure and makes it flinch.
	Flash float64
	// Tint multiplies the colours; the zero value changes nothing. A translucent
	// Idle figure stands still, in one piece, so that its joints do not show.
	Tint ebiten.ColorScale
}

func (p *Pose) stance() stance {
	return stance{action: p.Action, phase: p.Phase, unshielded: p.Unshielded, flinch: clamp01(p.Flash)}
}
