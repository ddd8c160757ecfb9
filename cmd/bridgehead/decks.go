package main

import (
	"strings"

	"github.com/spf13/cobra"

	"bridgehead/sim/pack"
)

type deckLine struct {
	asLine
	pack.Info
	Cards []string `json:"cards"`
	Code  string   `json:"code"`
}

func (a *app) decksCommand() *cobra.Command {
	var m matchFlags
	c := &cobra.Command{
		Use:     "decks",
		Short:   "List the ready decks and your own, with their codes",
		Example: "  bridgehead decks",
		Args:    noArguments,
		RunE: func(*cobra.Command, []string) error {
			p, err := m.loadPack()
			if err != nil {
				return err
			}
			for _, d := range append(a.savedDecks(p, true), p.Decks...) {
				l := deckLine{Info: d.Info, Code: p.DeckCode(d.Cards)}
				for _, card := range d.Cards {
					l.Cards = append(l.Cards, p.CardID(card))
				}
				a.emit(l)
				a.table([][]string{{d.ID + ": " + d.Name + ". " + d.About}, {"  " + strings.Join(l.Cards, ", ")}, {"  " + l.Code}})
			}
			return nil
		},
	}
	m.addPack(c)
	return c
}
