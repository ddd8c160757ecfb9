package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bridgehead/game/match"
	"bridgehead/sim/pack"
)

type checkLine struct {
	asLine
	File     string        `json:"file"`
	Kind     string        `json:"kind"` // "pack" or "map"
	OK       bool          `json:"ok"`
	ID       string        `json:"id,omitempty"`
	Digest   pack.Digest   `json:"digest,omitzero"`
	Problems pack.Problems `json:"problems"`
	Warnings []string      `json:"warnings"` // of a file that is sound all the same
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE",
		Short:   "Validate a card pack or a map, giving the line and cause of each problem",
		Example: "  bridgehead check maps/crossing.toml",
		Args:    takes(1, 1, "one pack or map file"),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := match.ReadContent(args[0])
			if err != nil {
				return err
			}
			l := check(data)
			l.File = args[0]
			a.emit(l)
			for _, p := range l.Problems {
				a.say(fmt.Sprintf("%s, line %d: %s", l.File, p.Line, p.Cause))
			}
			for _, warning := range l.Warnings {
				a.say(fmt.Sprintf("%s, warning: %s.", l.File, warning))
			}
			if !l.OK {
				return checkFailed
			}
			a.say(fmt.Sprintf("%s is a sound %s, with the id %q and the digest %v.", l.File, l.Kind, l.ID, l.Digest))
			return nil
		},
	}
}

func check(data []byte) checkLine {
	l := checkLine{Kind: "pack", Problems: pack.Problems{}, Warnings: []string{}}
	if pack.IsMap(data) {
		m, err := pack.ParseMap(data)
		l.Kind = "map"
		if !errors.As(err, &l.Problems) {
			l.OK, l.ID, l.Digest = true, m.ID, m.Digest
		}
	} else if p, err := pack.Parse(data); !errors.As(err, &l.Problems) {
		l.OK, l.ID, l.Digest = true, p.ID, p.Digest
		l.Warnings = slowness(p)
	}
	return l
}
