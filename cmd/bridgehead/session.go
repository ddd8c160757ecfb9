package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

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

// runPeer runs a peer session. It shows each change of status to react, unless that is nil.
func (a *app) runPeer(m *matchFlags, open func(match.Options) (*match.Peer, error), react func(*match.Peer, match.Status)) error {
	end := make(chan error, 1)
	return a.runSession(m, end, game.Options{Peer: func(opts match.Options) (*match.Peer, error) {
		p, err := open(opts)
		if err == nil {
			go a.follow(p.Session, end, func(s match.Status) {
				if m.headless && s.Reach.Exchange {
					a.readCodes(codeTaker(p, s))
				}
				if react != nil {
					react(p, s)
				}
			})
		}
		return p, err
	}})
}

// codeTaker returns what takes the other side's code in a fresh exchange.
func codeTaker(p *match.Peer, s match.Status) func(code string) {
	if s.Lobby.Host {
		return p.TakeReply
	}
	return p.TakeInvite
}

func (a *app) spectate(m *matchFlags, target string) error {
	end := make(chan error, 1)
	return a.runSession(m, end, game.Options{Spectate: func(opts match.Options) *match.Session {
		s := match.Spectate(target, cmp.Or(m.name, "Spectator"), opts)
		go a.follow(s, end, func(match.Status) {})
		return s
	}})
}

// outliveClosedPipes has a write to a closed pipe fail, where it would have killed the process in mid-match.
func outliveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// runSession opens the session that o names, in a window unless it is headless,
// and waits for its end.
func (a *app) runSession(m *matchFlags, end <-chan error, o game.Options) error {
	outliveClosedPipes()
	open := a.window
	if m.headless {
		open = a.withoutWindow
	}
	if err := open(m, o); err != nil {
		return err
	}
	return <-end
}

func (a *app) withoutWindow(m *matchFlags, o game.Options) (err error) {
	if o.Home, err = a.home(); err != nil {
		return err
	}
	o.Build, o.Verbose, o.Record = build(), a.verbose, m.record
	if opts := game.Headless(o, a.stderr); o.Peer != nil {
		_, err = o.Peer(opts)
	} else {
		o.Spectate(opts)
	}
	return err
}

// follow tells a session's story on the output, and sends on the exit status that it earns.
func (a *app) follow(s *match.Session, end chan<- error, react func(match.Status)) {
	context.AfterFunc(a.ctx, s.Quit)
	end <- a.narrate(s, react)
}
