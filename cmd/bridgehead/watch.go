package main

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"bridgehead/game"
	"bridgehead/game/replay"
	"bridgehead/net/link"
)

func (a *app) watchCommand() *cobra.Command {
	var m matchFlags
	c := &cobra.Command{
		Use:     "watch FILE|CODE|ADDRESS",
		Short:   "Watch a replay, a bug report, a share code or a live match",
		Example: "  bridgehead watch match.json\n  bridgehead watch 127.0.0.1:47320 --headless",
		Args:    takes(1, math.MaxInt, "a file, a share code, an address or an invite"),
		RunE: func(_ *cobra.Command, args []string) error {
			source := strings.Join(args, " ")
			switch {
			case !isPath(source) && replay.IsCode(source) && link.IsInvite(source):
				return errors.New("that holds both a share code and an invite; which one do you mean?")
			case !isPath(source) && !replay.IsCode(source):
				return a.spectate(&m, source)
			case m.headless:
				status, err := (&auditor{app: a}).verify(source)
				return cmp.Or(err, status.orNil())
			}
			doc, err := openReplay(source)
			if err != nil {
				return err
			}
			return a.window(&m, game.Options{View: &doc})
		},
	}
	m.addHeadless(c)
	m.addRecord(c)
	return c
}
