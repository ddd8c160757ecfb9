package replay

import (
	"fmt"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// A timeline keeps the State every keyframeTicks, and a Sample every SampleTicks.
const (
	keyframeTicks = 50
	SampleTicks   = 10
)

// Mark is a play, or the fall of one of a seat's towers.
type Mark struct {
	Tick  sim.Tick
	Seat  sim.Seat
	Kind  sim.KindID
	Tower bool
}

// Sample is both seats' standing at a tick.
type Sample struct {
	Health [2]float64 // of the towers and the keep together, as a share of their full health
	Energy [2]float64
}

// Tally is what one deck slot did in a match.
type Tally struct {
	Plays               int
	Damage, TowerDamage int // hit points; the first includes the second
}

// Timeline is a replay prepared for seeking and for statistics.
type Timeline struct {
	*Replay
	Last    sim.Tick // the last tick that the replay reaches
	Marks   []Mark
	Samples []Sample
	Tallies [2][sim.DeckSize]Tally
	Wasted  [2]float64 // energy lost to a full bar

	sim       *sim.Sim
	keyframes [][]byte
}

// NewTimeline simulates a replay once through.
func NewTimeline(r *Replay) *Timeline {
	t := &Timeline{Replay: r, sim: sim.New(r.Rules())}
	var damage [2][sim.DeckSize][2]float64
	full := towerHealth(r.Start())
	perEnergy := float64(r.Pack.Content.Units(1))
	end := r.simulate(r.Result.Ticks, func(st *sim.State, _ sim.Turn, events []sim.Event) {
		if st.Tick%keyframeTicks == 0 {
			t.keyframes = append(t.keyframes, st.Encode(nil))
		}
		if st.Tick%SampleTicks == 0 || st.Over() {
			health := towerHealth(st)
			t.Samples = append(t.Samples, Sample{
				Health: [2]float64{health[0] / full[0], health[1] / full[1]},
				Energy: [2]float64{float64(st.Sides[0].Player.Energy) / perEnergy, float64(st.Sides[1].Player.Energy) / perEnergy},
			})
		}
		for _, e := range events {
			switch {
			case e.Type == sim.Played:
				t.Marks = append(t.Marks, Mark{st.Tick, e.Seat, e.Kind, false})
				t.Tallies[e.Seat][e.Slot].Plays++
			case e.Type == sim.Died && e.Body.IsTower():
				t.Marks = append(t.Marks, Mark{st.Tick, e.Seat, e.Kind, true})
			case e.Type == sim.Hit && e.Slot != sim.NoSlot && e.Body.IsTower():
				damage[e.Seat][e.Slot][1] += float64(e.Amount) / float64(fixed.One)
			case e.Type == sim.Hit && e.Slot != sim.NoSlot:
				damage[e.Seat][e.Slot][0] += float64(e.Amount) / float64(fixed.One)
			}
		}
	})
	t.Last = end.Tick
	for seat := range damage {
		t.Wasted[seat] = float64(end.Sides[seat].Player.Wasted) / perEnergy
		for slot, d := range damage[seat] {
			t.Tallies[seat][slot].Damage, t.Tallies[seat][slot].TowerDamage = int(d[0]+d[1]), int(d[1])
		}
	}
	return t
}

func towerHealth(st *sim.State) (health [2]float64) {
	for seat := range st.Sides {
		for i := range sim.Towers {
			health[seat] += float64(st.Sides[seat].Buildings[i].Health)
		}
	}
	return health
}

// Seek sets st to the match at a tick, or at the nearest that the replay has.
// It is not safe for concurrent use.
func (t *Timeline) Seek(st *sim.State, tick sim.Tick) {
	tick = max(0, min(tick, t.Last))
	if err := st.Decode(t.keyframes[tick/keyframeTicks]); err != nil {
		panic(fmt.Sprintf("replay: a keyframe does not decode: %v", err))
	}
	var turn sim.Turn
	for st.Tick < tick {
		t.Turn(st, &turn)
		t.sim.Step(st, turn)
	}
}
