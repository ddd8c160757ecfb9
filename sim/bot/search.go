package bot

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// The hard bot's look-ahead is counted in simulated ticks, never in time, so it
// plays alike on every machine. A crowded tick counts for more, which bounds
// the work of one call in horde mode too.
const (
	horizon      = 9 * sim.TicksPerSecond // how far each option is followed
	budgetPerRun = 1500                   // ticks simulated in one call of Play
	unitsPerTick = 20                     // units that count as one tick more
	refinements  = 2                      // rounds of trying the places round the best so far
	maxRuns      = 8                      // calls of Play that one search may take
)

// search tries options on copies of the State, assuming that the opponent
// plays nothing more. It runs while the bot's hand is moving.
type search struct {
	sim         *sim.Sim
	root, trial sim.State // root is the State at the tick when the play would land
	turn        sim.Turn
	options     []option // the first is to play nothing
	tried, runs int
	refined     int
	following   bool
}

const pass = -1

func newSearch(r *sim.Rules) *search { return &search{sim: sim.New(r)} }

func (s *search) running() bool { return s.tried < len(s.options) }

// begin starts a search if anything in the fight calls for one.
func (s *search) begin(m *planner) bool {
	s.options = append(s.options[:0], option{slot: pass})
	s.tried, s.runs, s.refined, s.following = 0, 0, 0, false
	t, threatened := m.threat(river + 2*tile)
	for variant := range defenceVariants {
		for _, slot := range m.hand() {
			if !m.affords(slot) {
				continue
			}
			if m.kind(slot).Class == sim.Spell {
				if o := m.aimSpell(slot); variant < 3 && o.score > m.cost(slot)/2 {
					o.pos.X += fixed.Num(variant*(3*variant-5)/2) * tile
					s.add(m.nearestLegal(o, true))
				}
			} else if threatened {
				s.add(m.nearestLegal(option{slot: slot, pos: m.defenceVariant(slot, t, variant)}, true))
			}
		}
	}
	if len(s.options) == 1 {
		s.options = s.options[:0]
		return threatened && !m.nearlyFull(300) && s.idle()
	}
	s.root = *m.State
	for range m.lead {
		s.sim.Step(&s.root, sim.Turn{})
	}
	return true
}

// idle makes the search one that has already decided to wait.
func (s *search) idle() bool {
	s.options = append(s.options, option{slot: pass})
	s.runs = maxRuns
	return true
}

func (s *search) add(o option, ok bool) {
	for _, known := range s.options {
		ok = ok && (known.slot != o.slot || known.pos != o.pos)
	}
	if ok {
		s.options = append(s.options, o)
	}
}

// advance spends one call's budget.
func (s *search) advance(m *planner) {
	for spent := 0; spent < budgetPerRun && s.running() && s.runs < maxRuns; {
		o := &s.options[s.tried]
		s.turn.Reset()
		if !s.following {
			s.trial, s.following = s.root, true
			if o.slot != pass {
				in := m.input(*o)
				in.Tick = s.root.Tick
				s.turn.Add(&s.trial, in, m.Deck)
			}
		}
		s.sim.Step(&s.trial, s.turn)
		spent += 1 + int(s.trial.Sides[0].Player.Top.Units+s.trial.Sides[1].Player.Top.Units)/unitsPerTick
		if s.trial.Over() || s.trial.Tick >= s.root.Tick+horizon {
			o.score = m.evaluate(&s.trial)
			s.tried++
			s.following = false
			if !s.running() && s.refined < refinements {
				s.refine(m)
			}
		}
	}
	s.runs++
	if s.runs >= maxRuns {
		s.options = s.options[:s.tried]
	}
}

// refine adds the places round the best play so far, nearer with each round.
func (s *search) refine(m *planner) {
	var best pick
	for _, o := range s.options[1:] {
		best.offer(o, true)
	}
	s.refined++
	step := tile * fixed.Num(refinements+1-s.refined)
	for _, d := range [...]fixed.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: 1, Y: 1}} {
		s.add(m.nearestLegal(option{slot: best.slot, pos: best.pos.Add(d.Times(step))}, true))
	}
}

// best returns the option that turned out best, unless that was to wait.
func (s *search) best() (option, bool) {
	var best pick
	for _, o := range s.options {
		best.offer(o, true)
	}
	return best.option, best.ok && best.slot != pass
}
