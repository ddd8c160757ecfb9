// Package stats sums a match up for the screens that show its course.
package stats

import (
	"context"

	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

const sampleTicks = 10

// Match is a replay and what happened in it.
type Match struct {
	*replay.Replay
	Last    sim.Tick // the last tick that the replay reaches
	Marks   []Mark
	Samples []Sample
	Tallies [2][sim.DeckSize]Tally
	Wasted  [2]float64 // energy lost to a full bar
}

// Mark is a play, or the fall of one of a seat's towers.
type Mark struct {
	Tick  sim.Tick
	Seat  sim.Seat
	Tower bool
}

// Sample is both seats' standing at a tick.
type Sample struct {
	Health [2]float64 // of the towers and the keep together, as a share of their full health
	Energy [2]float64
}

// Tally is what one deck slot did in a match.
type Tally struct {
	Plays  int
	damage int64
}

// Damage returns the hit points that the slot's cards took from the other seat.
func (t Tally) Damage() int { return int(t.damage / int64(fixed.One)) }

// Of simulates a replay once through, telling progress of each tick. Its only error is the context's.
func Of(ctx context.Context, r *replay.Replay, progress func(sim.Tick)) (*Match, error) {
	m, s, st := &Match{Replay: r}, sim.New(r.Rules()), r.Start()
	full, perEnergy := towerHealth(st), float64(r.Pack.Content.Units(1))
	var turn sim.Turn
	for {
		if st.Tick%sampleTicks == 0 || st.Over() {
			var sample Sample
			for seat, health := range towerHealth(st) {
				sample.Health[seat], sample.Energy[seat] = health/full[seat], float64(st.Sides[seat].Player.Energy)/perEnergy
			}
			m.Samples = append(m.Samples, sample)
		}
		if st.Over() || st.Tick >= r.Result.Ticks {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress(st.Tick)
		r.Turn(st, &turn)
		for _, e := range s.Step(st, turn) {
			m.count(st.Tick, e)
		}
	}
	m.Last = st.Tick
	for seat := range st.Sides {
		m.Wasted[seat] = float64(st.Sides[seat].Player.Wasted) / perEnergy
	}
	return m, nil
}

func (m *Match) count(tick sim.Tick, e sim.Event) {
	switch {
	case e.Type == sim.Played:
		m.Marks = append(m.Marks, Mark{tick, e.Seat, false})
		m.Tallies[e.Seat][e.Slot].Plays++
	case e.Type == sim.Died && e.Body.IsTower():
		m.Marks = append(m.Marks, Mark{tick, e.Seat, true})
	case e.Type == sim.Hit && e.Slot != sim.NoSlot:
		m.Tallies[e.Seat][e.Slot].damage += int64(e.Amount)
	}
}

func towerHealth(st *sim.State) (health [2]float64) {
	for seat := range st.Sides {
		for i := range sim.Towers {
			health[seat] += float64(st.Sides[seat].Buildings[i].Health)
		}
	}
	return health
}
