//go:build unix

package main

import (
	"syscall"
	"testing"
	"time"
)

func TestASpectatorSitsOutAHostsPause(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	host, listening := m.host("--speed", "8", "--mode", "rush")
	watcher := newMachine(t).start("watch", listening.Invite, "--headless")
	watcher.event("watching")
	guest := newMachine(t).start("join", listening.Invite, "--headless")
	m.awaitTick(200)
	must(t, host.cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(25 * time.Second)
	must(t, host.cmd.Process.Signal(syscall.SIGCONT))
	agree(t, host, guest, watcher)
}
