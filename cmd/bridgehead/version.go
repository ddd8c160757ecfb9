package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// release is set by the linker in a packaged build.
var release string

func build() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}

type versionLine struct {
	asLine
	Build    string `json:"build"`
	Platform string `json:"platform"`
	Rules    int    `json:"rules"`
	Protocol int    `json:"protocol"`
	Format   int    `json:"format"` // of replays
	Pack     int    `json:"pack"`
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the build, rules, protocol and format versions",
		Example: "  bridgehead version --json",
		Args:    noArguments,
		Run: func(*cobra.Command, []string) {
			v := versionLine{
				Build: build(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
				Rules: sim.RulesVersion, Protocol: lockstep.Protocol, Format: replay.Format, Pack: pack.Standard().Version,
			}
			a.emit(v)
			a.say(fmt.Sprintf("Bridgehead %s for %s: rules %d, protocol %d, replay format %d, card pack %d.", v.Build, v.Platform, v.Rules, v.Protocol, v.Format, v.Pack))
		},
	}
}
