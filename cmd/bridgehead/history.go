package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
)

type historyLine struct {
	asLine
	Event string `json:"event"`
	profile.Entry
}

type historySummary struct {
	asLine
	Event       string  `json:"event"`
	Matches     int     `json:"matches"`
	PeerMatches int     `json:"peer_matches"`
	Voids       int     `json:"voids"`
	VoidShare   float64 `json:"void_share"`
}

func (a *app) historyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "history",
		Short:   "List past matches, and the share of peer matches that went void",
		Example: "  bridgehead history",
		Args:    noArguments,
		RunE: func(*cobra.Command, []string) error {
			home, err := a.home()
			if err != nil {
				return err
			}
			entries, unreadable, err := home.History()
			if err != nil {
				return err
			}
			if unreadable > 0 {
				a.warn(fmt.Sprintf("Lines of history.jsonl that could not be read, and are left out: %d.", unreadable))
			}
			sum := historySummary{Event: "summary", Matches: len(entries)}
			rows := [][]string{{"DATE", "OPPONENT", "MODE", "RESULT", "TOWERS", "LENGTH"}}
			for _, e := range entries {
				a.emit(historyLine{Event: "match", Entry: e})
				me, result := e.Seat&1, string(e.Outcome)
				if e.Winner != nil && *e.Winner != me {
					result = "loss"
				}
				rows = append(rows, []string{
					e.Date.Local().Format("2006-01-02 15:04"), e.Names[me.Other()], e.Mode, result,
					fmt.Sprintf("%d–%d", e.Score[me], e.Score[me.Other()]), replay.Clock(e.Ticks),
				})
				if e.Peer {
					sum.PeerMatches++
				}
				if e.Outcome == replay.Void {
					sum.Voids++
				}
			}
			if len(entries) > 0 {
				a.table(rows)
			}
			sum.VoidShare = float64(sum.Voids) / float64(max(sum.PeerMatches, 1))
			a.emit(sum)
			a.say(fmt.Sprintf("Matches: %d. Against peers: %d, of which %d void (%.1f%%).", sum.Matches, sum.PeerMatches, sum.Voids, 100*sum.VoidShare))
			return nil
		},
	}
}
