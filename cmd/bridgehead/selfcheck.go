package main

import (
	"github.com/spf13/cobra"

	"bridgehead/game/match"
)

type findingLine struct {
	asLine
	match.Finding
}

func (a *app) selfcheckCommand() *cobra.Command {
	var m matchFlags
	c := &cobra.Command{
		Use:     "selfcheck",
		Short:   "Prove that this build on this machine reproduces itself and the reference hashes",
		Example: "  bridgehead selfcheck\n  bridgehead selfcheck --inject-desync 500",
		Args:    noArguments,
		RunE: func(c *cobra.Command, _ []string) error {
			desyncAt, err := m.desyncTick(c)
			if err != nil {
				return err
			}
			var status exitStatus
			for _, f := range match.SelfCheck(desyncAt) {
				a.emit(findingLine{Finding: f})
				if f.OK {
					a.say("ok      " + f.Detail)
				} else {
					a.say("FAILED  " + f.Detail)
					status = checkFailed
				}
			}
			return status.orNil()
		},
	}
	m.addDesync(c)
	return c
}
