package coach

import (
	"cmp"
	"math"
	"slices"

	"bridgehead/game/internal/search"
	"bridgehead/sim"
)

// Play-outs are noisy and dear, so they are spent as in successive halving: every
// moment gets a glance, and each round tries fewer moments and rivals more often.
type round struct {
	moments, rivals, tries int
	share                  float64 // of a seat's progress
}

var rounds = [...]round{{moments: 30, rivals: 3, tries: 4, share: 0.24}, {moments: 14, rivals: 2, tries: 14, share: 0.28}}

// final measures each finalist afresh. Whatever has come this far was lucky as well as good, so its earlier tries would flatter it.
var final = round{moments: 6, rivals: 1, tries: 56, share: 0.33}

const (
	glanceShare = 0.15 // of a seat's progress
	glanceTries = 4    // how many play-outs a glance counts as
	horizon     = 18 * second
	keepFor     = 2 * second // the wait that is tried in place of a play

	leastLoss   = 0.02
	leastErrors = 1.5 // standard errors by which a loss must be above zero
)

// option is a choice, and how it has fared.
type option struct {
	search.Choice
	glance   float64
	outcomes []search.Outcome // the options of one moment have the same seeds
}

// value is the estimate of an option's chance that the rounds go by.
func (o *option) value() float64 {
	sum := glanceTries * o.glance
	for _, outcome := range o.outcomes {
		sum += outcome.Chance
	}
	return sum / float64(glanceTries+len(o.outcomes))
}

// regret is how much better than the player's choice the best rival seems.
func (m *moment) regret() float64 { return m.rivals[0].value() - m.played.value() }

// judge finds a seat's mistakes, which is a share of the whole analysis.
func (a *analysis) judge(seat sim.Seat, share float64) {
	moments := a.moments(seat)
	a.each(len(moments), share*glanceShare, func(s *search.Searcher, i int) { a.findRivals(s, moments[i]) })
	moments = slices.DeleteFunc(moments, func(m *moment) bool { return len(m.rivals) == 0 })
	var seed uint32
	for _, r := range rounds {
		sortByRegret(moments)
		moments = moments[:min(len(moments), r.moments)]
		seed = a.run(r, moments, seed, share)
	}
	sortByRegret(moments)
	moments = incidents(moments, final.moments)
	for _, m := range moments {
		m.played.outcomes, m.rivals[0].outcomes = nil, nil
	}
	a.run(final, moments, seed, share)
	mistakes := a.mistakes(moments)
	a.update(func(r *Report) { r.Mistakes[seat], r.Judged[seat] = mistakes, true })
}

// findRivals gives a moment the best place for each card and, if it is a play, a wait.
func (a *analysis) findRivals(s *search.Searcher, m *moment) {
	p := m.position
	m.played.glance = s.Glance(a.ctx, p, m.played.Choice)
	for _, c := range s.Candidates(a.ctx, p) {
		sameCard := func(o *option) bool { return o.Play.Slot == c.Play.Slot }
		if !slices.ContainsFunc(m.rivals, sameCard) && !alike(c.Choice, m.played.Choice) {
			m.rivals = append(m.rivals, &option{Choice: c.Choice, glance: c.Glance})
		}
	}
	if !m.played.IsWait() {
		keep := search.Choice{Wait: keepFor}
		m.rivals = append(m.rivals, &option{Choice: keep, glance: s.Glance(a.ctx, p, keep)})
	}
	m.sortRivals()
}

// alike reports whether two choices are the same card at much the same place. A tile or so is not worth a lesson.
func alike(c, d search.Choice) bool {
	return !c.IsWait() && !d.IsWait() && c.Play.Slot == d.Play.Slot && search.Within(c.Play.Pos(), d.Play.Pos(), 3*tile/2)
}

func (m *moment) sortRivals() {
	slices.SortStableFunc(m.rivals, func(o, p *option) int { return cmp.Compare(p.value(), o.value()) })
}

func sortByRegret(moments []*moment) {
	slices.SortStableFunc(moments, func(m, n *moment) int { return cmp.Compare(n.regret(), m.regret()) })
}

// run plays a round out, with the seeds from first on, and returns the first seed that it has not used.
func (a *analysis) run(r round, moments []*moment, first uint32, share float64) uint32 {
	type job struct {
		position *search.Position
		option   *option
	}
	var jobs []job
	for _, m := range moments {
		m.rivals = m.rivals[:min(len(m.rivals), r.rivals)]
		for _, o := range append([]*option{&m.played}, m.rivals...) {
			jobs = append(jobs, job{m.position, o})
		}
	}
	end := first + a.afford(r.tries)
	a.each(len(jobs), share*r.share, func(s *search.Searcher, i int) {
		o := jobs[i].option
		for seed := first; seed < end; seed++ {
			o.outcomes = append(o.outcomes, s.PlayOut(a.ctx, jobs[i].position, o.Choice, seed, horizon))
		}
	})
	for _, m := range moments {
		m.sortRivals()
	}
	return end
}

// afford cuts a number of tries down, to a quarter at the least, for a match whose ticks cost more than a duel's.
func (a *analysis) afford(tries int) uint32 {
	const usualCrowd = 20
	dearness := max(1, a.crowd/usualCrowd) * float64(a.replay.TeamSize())
	return uint32(math.Ceil(float64(tries) / min(dearness, 4)))
}

// mistakes returns the worst of the finalists whose loss is clear.
func (a *analysis) mistakes(finalists []*moment) (mistakes []Mistake) {
	gain := func(m *moment) search.Outcome { return meanGain(m.rivals[0].outcomes, m.played.outcomes) }
	slices.SortStableFunc(finalists, func(m, n *moment) int { return cmp.Compare(gain(n).Chance, gain(m).Chance) })
	for _, m := range finalists {
		if a.ctx.Err() != nil || len(mistakes) == MostMistakes {
			break
		}
		better, loss := m.rivals[0], gain(m).Chance
		if loss < leastLoss || loss < leastErrors*standardError(better.outcomes, m.played.outcomes) {
			continue
		}
		mistake := Mistake{Position: m.position, Kind: m.kind(), Played: m.played.Choice, Better: better.Choice, Loss: loss}
		mistake.Why = a.explain(&mistake, gain(m))
		mistake.Line = a.typicalLine(&mistake)
		mistakes = append(mistakes, mistake)
	}
	return mistakes
}

func (m *moment) kind() Kind {
	switch better := m.rivals[0]; {
	case m.played.IsWait() && m.threatened:
		return MissedDefence
	case m.played.IsWait():
		return Leak
	case better.IsWait():
		return Hasty
	case better.Play.Slot == m.played.Play.Slot:
		return WrongPlace
	}
	return WrongCard
}

// meanGain returns by how much some outcomes differ from their pairs.
func meanGain(outcomes, pairs []search.Outcome) (gain search.Outcome) {
	for i, o := range outcomes {
		gain = gain.Plus(1/float64(len(outcomes)), o.Plus(-1, pairs[i]))
	}
	return gain
}

// standardError returns that of the chance in meanGain.
func standardError(outcomes, pairs []search.Outcome) float64 {
	mean, n := meanGain(outcomes, pairs).Chance, float64(len(outcomes))
	squares := 0.0
	for i, o := range outcomes {
		off := o.Chance - pairs[i].Chance - mean
		squares += off * off
	}
	return math.Sqrt(squares / (n - 1) / n)
}
