package lockstep

import (
	"slices"
	"time"

	"bridgehead/net/proof"
	"bridgehead/sim"
)

// A referee's clocks stop once it has heard nobody for hearingTime. After
// maxOutage of that it gives the match up. Parties redial it for RefereePatience,
// and it stays as long after its ruling for any that come late.
const (
	hearingTime     = 2 * time.Second
	maxOutage       = 5 * time.Minute
	RefereePatience = 10 * time.Minute
)

// referee is the one power of a hub that does not play: the clock. It charges
// those whom the match is waiting for, and signs the outcome. Its links are in
// the order of the parties.
type referee struct {
	x *exchange2

	charged []time.Duration // in all
	atOnce  []time.Duration // since the last tick
	lastRun sim.Tick

	absent  []bool        // not back since the referee restarted
	trusted sim.Tick      // how many ticks it held when it last had them all
	down    time.Duration // for how long it was not running

	closing  bool     // it is running all that it holds, and will then rule
	expired  []int    // the parties whose time had run out by then
	mistaken sim.Tick // if not negative, a tick on which all the parties disagree with it alike
	ruledAt  time.Duration
}

func newReferee(x *exchange2) *referee {
	n := x.parties()
	return &referee{x: x, charged: make([]time.Duration, n), atOnce: make([]time.Duration, n), absent: make([]bool, n), mistaken: -1}
}

// limit adjusts the limit that checkpoints set. After a restart, nothing new runs
// until every party has said what it holds or has run out of time: otherwise the
// first one back could rewrite the ticks that the referee had lost.
func (r *referee) limit(limit sim.Tick) sim.Tick {
	if r.closing {
		limit = maxTicks
	}
	if r.awaitsReturn() {
		limit = min(limit, r.trusted)
	}
	return limit
}

func (r *referee) awaitsReturn() bool {
	for party, absent := range r.absent {
		if absent && !slices.Contains(r.expired, party) {
			return true
		}
	}
	return false
}

// owing returns the parties that owe the earliest thing missing. In order, that
// is a return after a restart, a checkpoint that has fallen due, and a head.
func (r *referee) owing() []int {
	x := r.x
	if x.m.end != nil || x.m.tick() < 0 || x.m.runnable() {
		return nil
	}
	for _, owes := range []func(party int) bool{
		func(party int) bool { return r.absent[party] },
		func(party int) bool { return x.lastCheckpoint(party)+maxUnchecked <= x.m.tick() },
		func(party int) bool { return x.m.logs[party].Count <= x.m.tick() },
	} {
		var parties []int
		for party := range x.parties() {
			if owes(party) {
				parties = append(parties, party)
			}
		}
		if parties != nil {
			return parties
		}
	}
	return nil
}

// unheard returns for how long the referee has heard nobody.
func (r *referee) unheard() time.Duration {
	m := r.x.m
	last := slices.MaxFunc(m.links, func(a, b linkClock) int { return int(min(max(a.heard-b.heard, -1), 1)) }).heard
	return m.now - last
}

// charge bills the time for which the match has just stood still.
func (r *referee) charge(frozen time.Duration) {
	if tick := r.x.m.tick(); tick != r.lastRun || r.unheard() > hearingTime {
		r.lastRun = tick
		clear(r.atOnce)
	}
	if r.unheard() > hearingTime || frozen == 0 {
		return
	}
	for _, party := range r.owing() {
		r.charged[party] += frozen
		r.atOnce[party] += frozen
	}
}

func (r *referee) timeLeft(party int) time.Duration {
	if r.x.links[party].left {
		return 0
	}
	return min(giveUpAfter-r.atOnce[party], GiveUpTotal-r.charged[party])
}

// report returns a bit for each party that is being charged, and the least number of seconds that any has left.
func (r *referee) report() (owing, seconds int32) {
	least := giveUpAfter
	for _, party := range r.owing() {
		owing |= 1 << party
		least = min(least, r.timeLeft(party))
	}
	if owing == 0 {
		return 0, 0
	}
	return owing, int32((max(least, 0) + time.Second - 1) / time.Second)
}

// compare takes checkpoints of which some differ from the referee's own hash.
func (r *referee) compare(tick sim.Tick, round []*proof.Checkpoint) {
	if !slices.Contains(round, nil) && !anyDiffers(round, round[0].Hash) {
		r.mistaken = tick
	}
}

// rule signs the outcome, if the time has come.
func (r *referee) rule() {
	x, m := r.x, r.x.m
	if x.outcomes[x.signer()] != nil {
		return
	}
	switch {
	case r.down > maxOutage || r.unheard() > maxOutage:
		r.giveUp(m.tick())
	case r.mistaken >= 0:
		r.giveUp(r.mistaken)
	case x.fork != nil && (!m.over() || x.forkAt < m.tick()):
		r.forfeit(min(x.forkAt, m.tick()), x.fork.Party)
	case m.over():
		r.sign(x.playedOut())
	case x.offence != nil:
		r.forfeit(m.tick(), x.offence.party)
	case !r.closing:
		r.expired = slices.DeleteFunc(r.owing(), func(party int) bool { return r.timeLeft(party) > 0 })
		r.closing = len(r.expired) > 0 || x.dispute != nil && !r.awaitsReturn()
	case m.runnable():
		// The heads that it holds may yet decide the match.
	case x.dispute != nil && x.dispute.tick <= m.tick():
		r.sign(x.outcomeAt(x.dispute.tick, proof.NoSeat, proof.Desync))
	default:
		r.forfeit(m.tick(), r.expired...)
	}
}

// forfeit gives the match to the other side, unless both sides are among the losers or neither is.
func (r *referee) forfeit(tick sim.Tick, losers ...int) {
	var lost [2]bool
	for _, party := range losers {
		if seat := r.x.m.roster.Parties[party].Seat; seat != proof.NoSeat {
			lost[seat] = true
		}
	}
	if lost[0] == lost[1] {
		r.giveUp(tick)
		return
	}
	r.sign(r.x.outcomeAt(tick, sim.Seat(slices.Index(lost[:], false)), proof.Forfeit))
}

// giveUp rules that the match is unfinished, so that nobody loses.
func (r *referee) giveUp(tick sim.Tick) {
	if m := r.x.m; m.over() {
		tick = min(tick, m.tick()-1)
	}
	r.sign(r.x.outcomeAt(tick, proof.NoSeat, proof.Silence))
}

func (r *referee) sign(o proof.Outcome) {
	r.ruledAt = r.x.m.now
	r.x.signOutcome(o)
}
