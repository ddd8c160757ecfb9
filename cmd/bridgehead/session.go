package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"bridgehead/game"
	"bridgehead/game/match"
	"bridgehead/net/reach"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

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
