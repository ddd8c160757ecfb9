package game

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"bridgehead/game/internal/member"
	"bridgehead/game/internal/roomwire"
	"bridgehead/game/internal/visit"
	"bridgehead/game/ladder"
	"bridgehead/game/match"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// Stay is a bot's stay in a room, with no window. It enters any event, and otherwise queues.
type Stay struct {
	Target  string // the room's address or invite
	Player  match.Player
	Options match.Options
	// Follow is given each session as it opens, on a goroutine of its own, and must return when that has closed.
	Follow func(*match.Session)
	// Tell is given each of the room's notices, and each line of its chat.
	Tell func(text string)
}

const (
	stayPoll = 100 * time.Millisecond
	// maxFailures is how many sessions in a row may end with an error and no match.
	maxFailures = 20
)

// Run plays until the context or the room ends, or the event that the room was opened for. After an event it returns the table.
func (s Stay) Run(ctx context.Context) ([]ladder.Standing, error) {
	m := member.Enter(s.Target, member.Config{Key: s.Player.Key, Name: s.Player.Name})
	defer m.Leave()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	run := stayRun{Stay: s, member: m, giveUp: giveUp}
	run.seats = visit.Seats{Player: s.Player, Home: s.Options.Home, Options: run.nextOptions}
	run.seats.Player.Deck = run.deck
	defer run.following.Wait()
	for {
		view := m.View()
		run.tell(&view)
		if view.State == member.Gone {
			return endOfStay(&view)
		}
		if amount := view.Info.Stake; amount > s.Player.AcceptStake {
			return nil, fmt.Errorf("%w: each has a stake of %v, which --accept-stake does not allow", errCannotPlay, amount)
		}
		run.play(ctx, &view)
		select {
		case <-m.Changed():
		case <-time.After(stayPoll):
		case <-ctx.Done():
			if cause := context.Cause(ctx); errors.Is(cause, errCannotPlay) {
				return nil, cause
			}
			return nil, nil
		}
	}
}

var errCannotPlay = errors.New("this room's matches cannot be played")

func endOfStay(view *member.View) ([]ladder.Standing, error) {
	switch {
	case view.Goodbye.Unwelcome:
		return nil, errors.New(view.Goodbye.Text)
	case view.Goodbye.EventOver:
		return view.Standings, nil
	}
	return nil, view.Err
}

// stayRun is a Stay under way.
type stayRun struct {
	Stay
	member    *member.Member
	seats     visit.Seats
	giveUp    context.CancelCauseFunc
	following sync.WaitGroup

	state    member.State // as last told
	heard    int
	queued   time.Time
	failures int // belongs to the goroutine that follows a session
}

// nextOptions gives the file that was named for a replay to the first match only.
func (r *stayRun) nextOptions() match.Options {
	opts := r.Options
	r.Options.Record = ""
	return opts
}

func (r *stayRun) deck(offered *pack.Pack) (sim.Deck, error) {
	deck, err := r.Player.Deck(offered)
	if err != nil {
		r.giveUp(fmt.Errorf("%w: %w", errCannotPlay, err))
	}
	return deck, err
}

func (r *stayRun) tell(view *member.View) {
	switch view.State {
	case r.state:
	case member.Present:
		r.Tell(fmt.Sprintf("You are in the room %s, with the key %x.", view.Info.Name, view.Self[:]))
	case member.Redialling:
		r.Tell("The room is out of reach, and is being redialled.")
	}
	for _, line := range view.LinesAfter(r.heard) {
		if line.From.Key == (proof.Key{}) {
			r.Tell(line.Text)
		} else {
			r.Tell(line.String())
		}
	}
	if view.State == member.Gone && view.Goodbye.Text != "" && !view.Goodbye.Unwelcome {
		r.Tell(view.Goodbye.Text)
	}
	r.state, r.heard = view.State, view.Heard
}

func (r *stayRun) play(ctx context.Context, view *member.View) {
	if !r.seats.Busy() {
		r.following.Wait()
	}
	r.seats.Retry()
	peer, err := r.seats.Next(view, time.Now())
	if err != nil {
		r.Tell(match.Sentence(err))
	}
	if peer != nil {
		r.following.Wait()
		r.following.Go(func() { r.follow(ctx, peer.Session) })
	}
	eventOn := view.Info.Awaited != "" || view.Event != nil && !view.Event.Over
	if view.Member(view.Self).Doing == roomwire.Idle && !eventOn && !r.seats.Busy() && time.Since(r.queued) > time.Second {
		r.queued = time.Now()
		r.member.Ask(roomwire.Request{Verb: roomwire.Queue})
	}
}

func (r *stayRun) follow(ctx context.Context, session *match.Session) {
	defer context.AfterFunc(ctx, session.Quit)()
	r.Follow(session)
	end := session.Status()
	if end.Round > 0 {
		r.failures = 0
	} else if end.Err != nil {
		r.failures++
	}
	if r.failures >= maxFailures {
		r.giveUp(fmt.Errorf("%w: %w", errCannotPlay, end.Err))
	}
}
