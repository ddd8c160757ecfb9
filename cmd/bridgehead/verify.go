package main

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bridgehead/game/replay"
)

type resultLine struct {
	asLine
	Event string `json:"event"`
	replay.Verdict
	File string `json:"file,omitempty"`
}

type errorLine struct {
	asLine
	Event string `json:"event"`
	File  string `json:"file,omitempty"`
	Error string `json:"error"`
}

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE|FOLDER|CODE...",
		Short: "Simulate replays again, and check all that they claim",
		Long: "Simulate replays, bug reports or share codes again, and check all that they claim.\n" +
			"Every figure printed is read off the resulting state. A false file is \"invalid\", with\n" +
			"exit status 1; one that is damaged or needs a newer build has exit status 2.",
		Example: "  bridgehead verify match.json\n  bridgehead verify --json replays/",
		Args:    takes(1, math.MaxInt, "files, folders or share codes"),
		RunE: func(_ *cobra.Command, args []string) error {
			sources, err := expand(sourcesOf(args))
			if err != nil {
				return err
			}
			var worst exitStatus
			bar := a.progress(len(sources), "verifying")
			for _, source := range sources {
				_ = bar.Clear() // the bar is only decoration
				status, err := a.verify(source)
				if err != nil {
					return err
				}
				worst = max(worst, status)
				_ = bar.Add(1)
			}
			return worst.orNil()
		},
	}
}

// expand replaces each folder with the JSON files under it.
func expand(args []string) (sources []string, err error) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			sources = append(sources, arg)
			continue
		}
		before := len(sources)
		_ = fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
			// What cannot be listed is passed on too, to be reported in its turn.
			if err != nil || !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".json") {
				sources = append(sources, filepath.Join(arg, path))
			}
			return nil
		})
		if len(sources) == before {
			return nil, fmt.Errorf("the folder %q holds no .json file to verify", arg)
		}
	}
	return sources, nil
}

// verify reports on one file or code. It fails only if it is interrupted.
func (a *app) verify(source string) (exitStatus, error) {
	l := resultLine{Event: "result", File: source}
	label := source + ": "
	if holdsCode(source) && !isPath(source) {
		l.File, label = "", ""
	}
	var names [2]string
	doc, err := openReplay(source)
	if err == nil {
		names = doc.Replay.Labels()
		if l.Verdict, err = a.verdictOf(doc); err != nil {
			return 0, err
		}
	} else if !l.Refute(err) {
		a.emit(errorLine{Event: "error", File: l.File, Error: err.Error()})
		a.complain(err)
		return unusable, nil
	}
	a.emit(l)
	a.say(strings.ReplaceAll(label, "\n", "?") + describe(l.Verdict, names))
	return statusOf(l.Verdict), nil
}
