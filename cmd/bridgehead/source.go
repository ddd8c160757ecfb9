package main

import (
	"os"
	"strings"

	"bridgehead/game/replay"
)

// openReplay opens a replay, the replay in a report, or a share code.
func openReplay(source string) (replay.Document, error) {
	doc, err := replay.Open(source)
	if err == nil && doc.Replay == nil {
		err = replay.ErrNoMatch
	}
	return doc, err
}

// joined puts back together a code that was pasted unquoted with spaces in it.
func joined(args []string, isCode func(string) bool) []string {
	for _, later := range args[1:] {
		if _, err := os.Stat(later); err == nil || isCode(later) || strings.ContainsAny(later, `./\`) {
			return args
		}
	}
	if whole := strings.Join(args, ""); isCode(whole) {
		return []string{whole}
	}
	return args
}
