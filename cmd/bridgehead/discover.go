package main

import (
	"time"

	"github.com/spf13/cobra"

	"bridgehead/game/match"
)

type nearbyLine struct {
	asLine
	match.Nearby
}

func (a *app) discoverCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "discover",
		Short:   "List the hosts on the local network",
		Example: "  bridgehead discover",
		Args:    noArguments,
		Run: func(*cobra.Command, []string) {
			rows := [][]string{{"NAME", "MODE", "ADDRESS", "VERSION"}}
			for _, host := range match.Discover(a.ctx, 2*time.Second) {
				a.emit(nearbyLine{Nearby: host})
				version := "differs"
				if host.Fits {
					version = "fits"
				}
				rows = append(rows, []string{host.Name, host.Mode, host.Address, version})
			}
			if len(rows) == 1 {
				a.say("No host answered on the local network. A firewall on either machine can hide one; an invite may still work.")
				return
			}
			a.table(rows)
		},
	}
}
