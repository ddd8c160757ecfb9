package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// .ci/wine builds the program that this test needs, and runs it.
func TestTheWindowsBuildPlaysThisOneUnderWine(t *testing.T) {
	exe := os.Getenv("BRIDGEHEAD_WINDOWS_BUILD")
	if exe == "" {
		t.Skip("this test is run by .ci/wine")
	}
	// Wine's own helpers inherit standard error and outlive the game, so it cannot be a pipe that the test waits on.
	dir := t.TempDir()
	log := filepath.Join(dir, "stderr")
	windows := write(t, filepath.Join(dir, "windows"), fmt.Sprintf("#!/bin/sh\nexec wine %q \"$@\" 2>>%q\n", exe, log))
	t.Cleanup(func() {
		if said, _ := os.ReadFile(log); t.Failed() {
			t.Logf("the Windows build said:\n%s", said)
		}
	})
	must(t, os.Chmod(windows, 0o700))
	for name, c := range map[string]crossPlay{
		"Windows hosts, and its guest is killed": {host: windows, guest: thisBuild, rejoiner: thisBuild},
		"Windows hosts, and is killed":           {host: windows, guest: thisBuild, rejoiner: windows, hostDies: true},
		"Windows joins, and its host is killed":  {host: thisBuild, guest: windows, rejoiner: thisBuild, hostDies: true},
		"Windows joins, and is killed":           {host: thisBuild, guest: windows, rejoiner: windows},
	} {
		t.Run(name, func(t *testing.T) { c.play(t, []string{windows, thisBuild}) })
	}
}
