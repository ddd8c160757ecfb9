package lockstep

import (
	"time"

	"bridgehead/sim"
)

// TickTime is the length of a tick at normal speed.
const TickTime = time.Second / sim.TicksPerSecond

// Countdown is the time from the agreement to tick 0, in which the clocks align.
const Countdown = 3 * time.Second

// maxPrediction is how many ticks the picture may run ahead of the confirmed state.
const maxPrediction = 10

// How a match waits for a peer.
const (
	QuietAfter  = 500 * time.Millisecond // then say so, and send less: QUIC dies under unanswered datagrams
	RedialAfter = 3 * time.Second
	giveUpAfter = 60 * time.Second
	GiveUpTotal = 180 * time.Second
	quietGap    = 500 * time.Millisecond
)

// The side that is ahead by more than aheadSlack slows down, by up to
// maxSlowdown thousandths when it is a further tick ahead.
const (
	aheadSlack  = 10 * time.Millisecond
	maxSlowdown = 100
	clockUnit   = 10 * time.Millisecond // on the wire
)

// pacer is the match clock. It follows real time, but gives way to a slower
// peer and stops when the picture has run as far ahead as it may.
type pacer struct {
	speed time.Duration
	now   time.Duration // real time
	clock time.Duration // match time; negative in the countdown
	floor sim.Tick      // where a restarted match takes up again

	heard, progressed, nextSend time.Duration
	frozen                      time.Duration // in all

	// How far ahead each clock seems to be of the other's last word. Both
	// include the trip, which therefore cancels out of their difference.
	lead, peerLead time.Duration
}

func newPacer(now time.Duration, speed int32) pacer {
	return pacer{speed: time.Duration(speed), now: now, clock: -Countdown, heard: now, progressed: now}
}

func (m *Match) advance(now time.Duration) {
	p := &m.pacer
	ahead := (p.lead-p.peerLead)/2 - aheadSlack
	slowdown := max(0, min(ahead*maxSlowdown/TickTime, maxSlowdown))
	p.clock += (now - p.now) * p.speed * (1000 - slowdown) / 1000
	p.now = now
	if p.clock < TickTime && !m.recovering {
		p.progressed = now
	}
	limit := time.Duration(max(m.tick(), p.floor)+maxPrediction+1)*TickTime - 1
	if p.clock > limit && m.end == nil {
		p.frozen += (p.clock - limit) / p.speed
	}
	p.clock = min(p.clock, limit)
}

func (p *pacer) progress() { p.progressed = p.now }

func (p *pacer) hear(peerClock, peerLead int32) {
	p.heard = p.now
	p.lead += (p.clock - time.Duration(peerClock)*clockUnit - p.lead) / 8
	p.peerLead = time.Duration(peerLead) * clockUnit
}

func (p *pacer) timing() (clock, lead int32) {
	return int32(p.clock / clockUnit), int32(p.lead / clockUnit)
}

// sendDue reports whether to send a datagram now: with each new frame, and
// otherwise a little less often than ticks, so that the two do not add up.
func (p *pacer) sendDue(news bool) bool {
	if !news && p.now < p.nextSend {
		return false
	}
	p.nextSend = p.now + max(TickTime*5/4/p.speed, 2*time.Millisecond)
	if p.now-p.heard > QuietAfter {
		p.nextSend = p.now + quietGap
	}
	return true
}

// Clock returns the match time that the picture should show. It is negative
// during the countdown.
func (p *pacer) Clock() time.Duration { return p.clock }

// PictureTick returns the tick that the picture should show. It is at most
// ten ticks ahead of the last tick reached.
func (p *pacer) PictureTick() sim.Tick { return sim.Tick(max(p.clock, 0) / TickTime) }

// Wake returns the real time after which the match next has something to do unprompted.
func (p *pacer) Wake() time.Duration {
	untilTick := (TickTime - (p.clock%TickTime+TickTime)%TickTime) / p.speed
	if untilTick < time.Microsecond {
		untilTick = TickTime / p.speed // the clock is stopped just short of a tick
	}
	return max(0, min(untilTick, p.nextSend-p.now))
}

// Stalled returns for how long no tick has been confirmed.
func (p *pacer) Stalled() time.Duration { return p.now - p.progressed }

// Frozen returns for how long, in all, the picture could not advance.
func (p *pacer) Frozen() time.Duration { return p.frozen }

// Patience returns how much longer the match would wait for a stalled peer.
func (p *pacer) Patience() time.Duration { return min(giveUpAfter-p.Stalled(), GiveUpTotal-p.frozen) }
