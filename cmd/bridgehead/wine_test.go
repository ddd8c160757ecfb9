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
	windows := write(t, filepath.Join(t.TempDir(), "windows"), fmt.Sprintf("#!/bin/sh\nexec wine %q \"$@\"\n", exe))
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
