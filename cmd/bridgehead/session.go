package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bridgehead/game"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/net/reach"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

type listeningLine struct {
	asLine
	Event   string `json:"event"` // "listening", and "invite" when that changes
	Address string `json:"address"`
	Invite  string `json:"invite"`
}

type replyLine struct {
	asLine
	Event string `json:"event"`
	Reply string `json:"reply"`
}

type startedLine struct {
	asLine
	Event  string   `json:"event"`
	Seat   sim.Seat `json:"seat"`
	Delay  sim.Tick `json:"delay_ticks"`
	Path   string   `json:"path"`
	Phrase string   `json:"phrase,omitempty"`
}

type noticeLine struct {
	asLine
	Event string `json:"event"`
	Text  string `json:"text"`
}

type peerResultLine struct {
	asLine
	Event string `json:"event"`
	*match.Result
}

// player returns who takes a seat in a peer match.
func (a *app) player(c *cobra.Command, m *matchFlags) (p match.Player, err error) {
	home, err := a.home()
	if err != nil {
		return p, err
	}
	if p.DesyncAt, err = m.desyncTick(c); err != nil {
		return p, err
	}
	if m.headless {
		if p.Bot, err = botLevel(m.bot); err != nil {
			return p, err
		}
	} else if m.bot != "" {
		return p, errors.New("--bot plays a seat that has no window; add --headless, or leave it out")
	}
	settings, err := home.Settings()
	if err != nil {
		a.complain(err)
	}
	if p.Key, err = home.Key(); err != nil {
		a.complain(err)
	}
	p.Name, p.Servers = cmp.Or(m.name, settings.Name), reach.Servers(settings.Network)
	p.Deck = func(offered *pack.Pack) (sim.Deck, error) { return a.findDeck(offered, m.deck) }
	return p, nil
}

// runPeer runs a peer session, in a window unless it is headless.
func (a *app) runPeer(m *matchFlags, open func(match.Options) (*match.Peer, error), react func(*match.Peer, match.Status)) error {
	var peer *match.Peer
	return a.runSession(m, func(opts match.Options) (s *match.Session, err error) {
		if peer, err = open(opts); err != nil {
			return nil, err
		}
		return peer.Session, nil
	}, func(o *game.Options, start func(match.Options) error) {
		o.Peer = func(opts match.Options) (*match.Peer, error) {
			err := start(opts)
			return peer, err
		}
	}, func(status match.Status) {
		if react != nil {
			react(peer, status)
		}
	})
}

// runSession opens a session, tells its story on the output, and turns its end
// into the exit status. Unless it is headless, attach gives it to a window.
func (a *app) runSession(
	m *matchFlags, open func(match.Options) (*match.Session, error),
	attach func(o *game.Options, start func(match.Options) error), react func(match.Status),
) error {
	told := make(chan error, 1)
	start := func(opts match.Options) error {
		session, err := open(opts)
		if err == nil {
			context.AfterFunc(a.ctx, session.Quit)
			go func() { told <- a.narrate(session, react) }()
		}
		return err
	}
	home, err := a.home()
	switch {
	case err != nil:
	case m.headless:
		err = start(game.Headless(game.Options{Home: home, Build: build(), Verbose: a.verbose, Choices: game.Choices{Record: m.record}}, a.stderr))
	default:
		var o game.Options
		attach(&o, start)
		err = a.window(m, o)
	}
	if err != nil {
		return err
	}
	return <-told
}

// narrate reports each change in a session until it closes.
func (a *app) narrate(session *match.Session, react func(match.Status)) error {
	var was match.Status
	var reported *replay.Replay
	for was.Phase != match.Closed {
		is := session.Wait(func(s match.Status) bool {
			return s.Phase != was.Phase || s.Reach != was.Reach || s.Round != was.Round || len(s.Notices) != len(was.Notices)
		})
		a.narrateReach(was.Reach, is.Reach)
		for _, text := range is.Notices[len(was.Notices):] {
			a.emit(noticeLine{Event: "notice", Text: text})
			a.warn(text)
		}
		if is.Watching && was.Phase == match.Connecting && is.Lobby.PeerName != "" {
			a.emit(noticeLine{Event: "watching", Text: is.Lobby.PeerName})
			a.say("Watching the matches of " + is.Lobby.PeerName + ".")
		}
		if is.Round != was.Round {
			a.narrateStart(is)
		}
		// The last result waits for the session to close, and so for its file.
		if r := is.Result; r != nil && r.Final && r.Replay != reported && is.Phase != match.Playing {
			reported = r.Replay
			a.narrateResult(is)
		}
		react(is)
		was = is
	}
	switch {
	case was.Result != nil:
		return statusOf(was.Result.Verdict).orNil()
	case was.Err != nil:
		return was.Err
	}
	return nil
}

func (a *app) narrateReach(was, is match.Reach) {
	for _, step := range [][2]match.Attempt{{was.Port, is.Port}, {was.Punch, is.Punch}} {
		if text := step[1].Text; text != step[0].Text && text != "" {
			a.emit(noticeLine{Event: "notice", Text: text})
			a.warn(text)
		}
	}
	// An invite that is about to change is not worth sending to anyone.
	if settled := !is.Port.Busy && !is.Punch.Busy; is.Invite != a.invite && settled {
		event := "invite"
		if a.invite == "" {
			event = "listening"
		}
		a.invite = is.Invite
		a.emit(listeningLine{Event: event, Address: is.Address, Invite: is.Invite})
		a.say(fmt.Sprintf("Waiting for a player on %s. Send them this invite:\n%s", is.Address, is.Invite))
	}
	if is.Reply != was.Reply {
		a.emit(replyLine{Event: "reply", Reply: is.Reply})
		a.say(is.Reply)
	}
}

func (a *app) narrateStart(s match.Status) {
	text := fmt.Sprintf("%s against %s, %s on %s.", s.Setup.Labels()[0], s.Setup.Labels()[1], s.Setup.Mode.Name, s.Setup.Map.Name)
	if !s.Watching {
		a.emit(startedLine{Event: "started", Seat: s.Seat, Delay: s.Delay, Path: s.Lobby.Path, Phrase: s.Lobby.Phrase})
		text += fmt.Sprintf(" You have seat %d, with an input delay of %d ticks.", s.Seat, s.Delay)
	}
	if s.Lobby.Path != "" {
		text += " Connection: " + s.Lobby.Path + "."
	}
	if s.Lobby.Phrase != "" {
		text += " Check phrase: " + s.Lobby.Phrase + "."
	}
	a.say(text)
}

func (a *app) narrateResult(s match.Status) {
	r := s.Result
	a.say(describe(r.Verdict, r.Replay.Labels()))
	if r.Detail != "" {
		a.say("The cause: " + r.Detail + ".")
	}
	if r.Path != "" {
		a.say("Replay: " + r.Path)
	}
	if s.Watching {
		a.emit(resultLine{Event: "result", Verdict: r.Verdict})
	} else {
		a.emit(peerResultLine{Event: "result", Result: r})
	}
}
