package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"bridgehead/game/replay"
)

type diagnosisLine struct {
	asLine
	replay.Diagnosis
}

func (a *app) diagnoseCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "diagnose FILE [FILE]",
		Short:   "Explain a void from one player's replay or from both",
		Example: "  bridgehead diagnose mine.json theirs.json",
		Args:    takes(1, 2, "one or two replays of a void match"),
		RunE: func(_ *cobra.Command, args []string) error {
			var replays [2]*replay.Replay
			for i, path := range args {
				doc, err := openReplay(path)
				if err != nil {
					return err
				}
				replays[i] = doc.Replay
			}
			d, err := a.diagnose(replays)
			if err != nil {
				return err
			}
			a.emit(diagnosisLine{Diagnosis: d})
			a.say(d.Summary)
			if d.Tick != nil {
				a.table([][]string{
					{"tick", fmt.Sprint(*d.Tick)}, {"section", d.Section}, {"entity", d.Entity}, {"field", d.Field},
					{"values", fmt.Sprint(d.Values)}, {"seats at fault", fmt.Sprint(d.AtFault)},
				})
			}
			return nil
		},
	}
}

// diagnose explains a void, unless Ctrl-C comes first.
func (a *app) diagnose(replays [2]*replay.Replay) (replay.Diagnosis, error) {
	var (
		d       replay.Diagnosis
		failure error
	)
	start := time.Now()
	interrupted := a.await(
		func() { d, failure = replay.Diagnose(replays[0], replays[1]) },
		func() string { return fmt.Sprintf("%.0f s so far", time.Since(start).Seconds()) })
	if interrupted != nil {
		return replay.Diagnosis{}, interrupted
	}
	return d, failure
}
