package main

import (
	"github.com/spf13/cobra"

	"bridgehead/sim/pack"
)

type mapLine struct {
	asLine
	pack.Info
	Tiles []string `json:"tiles,omitempty"`
}

func (a *app) mapsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "maps",
		Short:   "List the maps",
		Example: "  bridgehead maps",
		Args:    noArguments,
		Run: func(*cobra.Command, []string) {
			rows := [][]string{{"ID", "NAME", "ABOUT"}}
			for _, m := range pack.Maps() {
				l := mapLine{Info: m.Info}
				if m.Arena != nil {
					l.Tiles = m.Rows()
				}
				a.emit(l)
				rows = append(rows, []string{m.ID, m.Name, m.About})
			}
			a.table(rows)
		},
	}
}
