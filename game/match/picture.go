package match

import (
	"slices"
	"time"

	"bridgehead/net/lockstep"
	"bridgehead/sim"
)

// Emote is a gesture by a seat's player.
type Emote struct {
	Mine  bool
	Index int
}

// Picture is a session as a window shows it. [Session.Picture] fills it in.
type Picture struct {
	Status
	Prev, Now sim.State
	Blend     float64       // how far to draw things from Prev toward Now
	Clock     time.Duration // match time; negative in the countdown
	Pending   []sim.Input   // plays made here that have not landed
	Events    []sim.Event   // since the last call
	Emotes    []Emote       // likewise

	version [2]int
}

// pace reads the match clock as it stands at a later moment.
func (p *Picture) pace(now time.Time) {
	p.Clock = p.clock + time.Duration(float64(now.Sub(p.at))*p.rate)
	into := p.Clock - time.Duration(p.Now.Tick)*lockstep.TickTime
	if p.Blend = max(0, min(float64(into)/float64(lockstep.TickTime), 1)); p.rate == 0 {
		p.Blend = 1
	}
}

// show brings the picture to a match time that is running at a rate.
func (s *Session) show(clock time.Duration, rate float64) {
	s.status.clock, s.status.rate = clock, rate
	if stage := s.table.stage; stage != nil {
		stage.compose(s.table, sim.Tick(max(clock, 0)/lockstep.TickTime), s.pending)
	}
}

func (s *Session) publish(now time.Time) {
	for _, complaint := range s.scribe.complaints() {
		s.opts.Log.Warn("a file could not be written")
		s.notify(complaint)
	}
	s.status.at = now
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	p := &s.shared
	p.Status, p.Emotes, s.emotes = s.status, append(p.Emotes[max(0, len(p.Emotes)-8):], s.emotes...), nil
	if s.table == nil || s.table.stage == nil {
		return
	}
	stage := s.table.stage
	if version := [2]int{s.status.Round, stage.version}; version != p.version {
		p.version, p.Prev, p.Now = version, stage.prev, stage.now
	}
	p.Pending = slices.DeleteFunc(append(p.Pending[:0], s.pending...), func(in sim.Input) bool { return in.Tick < p.Now.Tick })
	if len(p.Events) > maxQueuedEvents {
		p.Events = p.Events[:0]
	}
	p.Events, stage.events = append(p.Events, stage.events...), stage.events[:0]
}

// Picture brings p up to date. It is for one caller only, since each event is given once.
func (s *Session) Picture(p *Picture) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shared := &s.shared
	if p.version != shared.version {
		p.version, p.Prev, p.Now = shared.version, shared.Prev, shared.Now
	}
	p.Status, p.Pending = shared.Status, append(p.Pending[:0], shared.Pending...)
	p.Events, shared.Events = append(p.Events[:0], shared.Events...), shared.Events[:0]
	p.Emotes, shared.Emotes = shared.Emotes, nil
	p.pace(time.Now())
}
