package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bridgehead/game/match"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// hostFlags are the flags that a host and a room share.
type hostFlags struct {
	listen string
	doors  match.Doors
	speed  int
}

func (h *hostFlags) add(c *cobra.Command) {
	flags := c.Flags()
	flags.StringVar(&h.listen, "listen", fmt.Sprint(":", link.DefaultPort), "the UDP `ADDR` to listen on; with a loopback one, nothing leaves this machine")
	flags.BoolVar(&h.doors.Private, "private", false, "admit only those who have the invite")
	flags.BoolVar(&h.doors.NoSpectators, "no-spectators", false, "turn spectators away")
	flags.BoolVar(&h.doors.Advertise, "lan", false, "announce the match on the local network")
	flags.BoolVar(&h.doors.OpenPort, "open-port", false, "ask the home router to forward the port, by UPnP or NAT-PMP")
	flags.IntVar(&h.speed, "speed", 1, "run a headless match `N` times as fast, for both sides")
}

// terms returns the match on offer.
func (h *hostFlags) terms(m *matchFlags) (match.Terms, error) {
	terms, err := m.terms()
	terms.Speed = h.speed
	switch {
	case err != nil:
	case h.speed < 1 || h.speed > lockstep.MaxSpeed:
		err = fmt.Errorf("--speed must be from 1 to %d", lockstep.MaxSpeed)
	case h.speed > 1 && !m.headless:
		err = errors.New("--speed is for a host with no window; add --headless, or leave it out")
	}
	return terms, err
}
