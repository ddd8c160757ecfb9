package main

import (
	"syscall"
	"testing"
)

// Reading all of the slow replay takes minutes, far longer than a test waits for anything.
func TestASlowReplayShowsProgressAndCanBeLeftAtAnyTime(t *testing.T) {
	d := returning(isolated(t), "Ash")
	if first := d.open("watch", slowReplay); !first.says("Reading the match") {
		t.Errorf("the first frame says %q", first.Texts)
	}
	must(t, d.game.cmd.Process.Signal(syscall.SIGINT))
	d.game.last(0)

	d.launch("watch", slowReplay).click("timeline")
	d.see("Catching up")
	d.shot("slow-replay")
	d.click("Back")
	d.quit()
}
