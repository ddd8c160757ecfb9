package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bridgehead/game/match"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

func (a *app) hostCommand() *cobra.Command {
	var (
		m      matchFlags
		listen string
		doors  match.Doors
		speed  int
	)
	c := &cobra.Command{
		Use:   "host",
		Short: "Wait for a player, and show the invite to send them",
		Long: "Wait for a player, and show the invite to send them.\n\n" +
			"Without a window, nothing is sent beyond this machine unless --lan, --open-port or\n" +
			"--punch asks for it. With --punch, the guest's reply code is read from standard input.",
		Example: "  bridgehead host --mode rush\n  bridgehead host --headless --bot normal --listen 127.0.0.1:47320",
		Args:    noArguments,
		RunE: func(c *cobra.Command, _ []string) error {
			terms, err := m.terms()
			if err != nil {
				return err
			}
			terms.Speed = speed
			if speed < 1 || speed > lockstep.MaxSpeed {
				return fmt.Errorf("--speed must be from 1 to %d", lockstep.MaxSpeed)
			} else if speed > 1 && !m.headless {
				return errors.New("--speed is for a host with no window; add --headless, or leave it out")
			}
			if _, err := a.findDeck(terms.Pack, m.deck); err != nil {
				return err
			}
			player, err := a.player(c, &m)
			if err != nil {
				return err
			}
			doors.Advertise = doors.Advertise || !m.headless // as the host screen always does
			return a.runPeer(&m, func(opts match.Options) (*match.Peer, error) {
				p, err := match.Host(listen, doors, terms, player, opts)
				if err == nil && doors.Punch {
					a.readCodes(p.TakeReply)
				}
				return p, err
			}, nil)
		},
	}
	m.addContent(c)
	m.addSeat(c)
	m.addHeadless(c)
	m.addBot(c, "who plays a headless seat")
	m.addDesync(c)
	flags := c.Flags()
	flags.StringVar(&listen, "listen", fmt.Sprint(":", link.DefaultPort), "the UDP `ADDR` to listen on; a loopback one turns off --lan, --open-port and --punch")
	flags.BoolVar(&doors.Private, "private", false, "admit only those who have the invite")
	flags.BoolVar(&doors.NoSpectators, "no-spectators", false, "turn spectators away")
	flags.BoolVar(&doors.Advertise, "lan", false, "announce the match on the local network")
	flags.BoolVar(&doors.OpenPort, "open-port", false, "ask the home router to forward the port, by UPnP or NAT-PMP")
	flags.BoolVar(&doors.Punch, "punch", false, "ask the settings' STUN and TURN servers for a way through routers")
	flags.IntVar(&speed, "speed", 1, "run a headless match `N` times as fast, for both sides")
	return c
}
