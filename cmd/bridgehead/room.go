package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bridgehead/game"
	"bridgehead/game/match"
	"bridgehead/game/replay"
)

type roomResultLine struct {
	asLine
	Event string `json:"event"`
	replay.Verdict
	Path string `json:"replay"`
}

func (a *app) roomCommand() *cobra.Command {
	var m matchFlags
	var h hostFlags
	var out string
	c := &cobra.Command{
		Use:   "room",
		Short: "Seat players two at a time, and referee their matches",
		Long: "Seat players two at a time, referee their matches, and keep the signed replays.\n" +
			"A player who is gone for 60 s forfeits. The room has no window, and runs until it is stopped.\n" +
			"Started again on the same home and port, it has the same invite and resumes its matches.",
		Example: "  bridgehead room --headless --mode rush --out replays",
		Args:    noArguments,
		RunE: func(c *cobra.Command, _ []string) error {
			if !m.headless {
				a.warn("A room has no window yet, so it runs as with --headless.")
				m.headless = true
			}
			terms, err := h.terms(&m)
			if err != nil {
				return err
			}
			if out != "" {
				if err := os.MkdirAll(out, 0o755); err != nil {
					return fmt.Errorf("--out needs a folder that can be written in: %w", errors.Unwrap(err))
				}
			}
			referee, err := a.player(c, &m)
			if err != nil {
				return err
			}
			return a.runRoom(match.RoomConfig{Listen: h.listen, Doors: h.doors, Terms: terms, Referee: referee, Out: out, Ruled: a.narrateRuling})
		},
	}
	m.addContent(c)
	h.add(c)
	c.Flags().BoolVar(&m.headless, "headless", false, "open no window")
	c.Flags().StringVar(&m.name, "name", "", "the room's name, which its players see")
	c.Flags().StringVar(&out, "out", "", "the `DIR` for the replays, in place of the home folder's")
	return c
}

func (a *app) runRoom(cfg match.RoomConfig) error {
	outliveClosedPipes()
	home, err := a.home()
	if err != nil {
		return err
	}
	room, err := match.OpenRoom(cfg, game.Headless(game.Options{Home: home, Build: build(), Verbose: a.verbose}, a.stderr))
	if err != nil {
		return err
	}
	end := make(chan error, 1)
	a.follow(room.Session, end, func(match.Status) {})
	return <-end
}

func (a *app) narrateRuling(r match.Result) {
	a.say(describe(r.Verdict, r.Replay.Labels()))
	if r.Path != "" {
		a.say("Replay: " + r.Path)
	}
	a.emit(roomResultLine{Event: "result", Verdict: r.Verdict, Path: r.Path})
}
