package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

func (m *machine) host(args ...string) (*process, event) {
	m.t.Helper()
	p := m.start(append([]string{"host", "--headless", "--listen", ownAddress()}, args...)...)
	return p, p.event("listening")
}

// recorded returns the home's one replay, or nil.
func (m *machine) recorded() *replay.Replay {
	paths, _ := filepath.Glob(filepath.Join(m.home, "replays", "*.json"))
	if len(paths) == 0 {
		return nil
	}
	doc, _ := replay.Open(paths[len(paths)-1])
	return doc.Replay
}

func (m *machine) awaitTick(tick sim.Tick) {
	m.t.Helper()
	eventually(m.t, "the match got going", func() bool { return m.recorded() != nil && m.recorded().Result.Ticks >= tick })
}

func TestTwoProcessesPlayAMatchThatVerifiesAndIsShared(t *testing.T) {
	t.Parallel()
	m := newMachine(t) // all on one home, as someone trying it out would have it
	host, listening := m.host("--speed", "100", "--map", "random", "--name", "Åsa")
	watcher := m.start("watch", listening.Invite, "--headless")
	watcher.event("watching")
	file := filepath.Join(t.TempDir(), "guest.json")
	result := agree(t, m.start("join", listening.Address, "--headless", "--bot", "hard", "--deck", "AIR", "--record", file), host, watcher)
	if result.Replay != file || result.SentBytes == 0 || result.Seat == nil {
		t.Errorf("the guest's last line is %+v", result)
	}
	agree(t, m.start("verify", file), m.start("watch", file, "--headless"), m.start("verify", filepath.Join(m.home, "replays")))
	code := m.start("share", file).last(0).Code
	if e := m.start("verify", code[:50], code[50:]).last(0); e.Hash != result.Hash || e.Signed {
		t.Errorf("the share code verifies as %+v", e)
	}
}

func TestAnInjectedDesyncVoidsBothSidesAndIsDiagnosed(t *testing.T) {
	t.Parallel()
	for _, inHost := range []bool{true, false} {
		bug := map[bool][]string{inHost: {"--inject-desync", "500"}}
		m := newMachine(t)
		host, listening := m.host(append(bug[true], "--speed", "100")...)
		ends := map[bool]event{false: m.start(append([]string{"join", listening.Invite, "--headless"}, bug[false]...)...).last(1), true: host.last(1)}
		culprit := []sim.Seat{*ends[inHost].Seat}
		for _, e := range []event{ends[true], ends[false], m.start("verify", ends[true].Replay).last(1)} {
			if e.Outcome != "void" || e.Ticks != 520 || !slices.Equal(e.AtFault, culprit) {
				t.Errorf("got %+v", e)
			}
		}
		if d := m.start("diagnose", ends[true].Replay, ends[false].Replay).last(0); *d.Tick != 500 || d.Section != "buildings" || !slices.Equal(d.AtFault, culprit) {
			t.Errorf("the diagnosis is %+v", d)
		}
		if sum := m.start("history").last(0); sum.Matches != 2 || sum.Voids != 2 {
			t.Errorf("the history sums up as %+v", sum)
		}
	}
}

func TestEitherSideRejoinsAfterBeingKilled(t *testing.T) {
	t.Parallel()
	for victim, name := range []string{"the host", "the guest"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			machines := [2]*machine{newMachine(t), newMachine(t)}
			host, listening := machines[0].host("--speed", "8", "--mode", "rush")
			watcher := newMachine(t).start("watch", listening.Invite, "--headless")
			watcher.event("watching")
			sides := [2]*process{host, machines[1].start("join", listening.Invite, "--headless")}
			m := machines[victim]
			m.awaitTick(300)
			_ = sides[victim].cmd.Process.Kill()
			if e := m.start("verify", filepath.Join(m.home, "replays")).last(1); e.Outcome != "unfinished" {
				t.Errorf("the replay left behind is %+v", e)
			}
			sides[victim] = m.start("rejoin", "--headless")
			agree(t, sides[0], sides[1], watcher, afterwards(sides[victim], m, "verify", filepath.Join(m.home, "replays")))
			if p := m.start("rejoin", "--headless"); p.last(2).Event != "" || !strings.Contains(p.stderr.String(), "no unfinished peer match") {
				t.Errorf("a second rejoin said %s", &p.stderr)
			}
		})
	}
}

func TestRejoinTakesTheLiveMatchWhateverTheClockSaid(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	// killedGuest returns the host of a match whose guest, on m, was killed as it started.
	killedGuest := func() *process {
		host, listening := newMachine(t).host("--speed", "8", "--mode", "rush")
		guest := m.start("join", listening.Invite, "--headless")
		guest.event("started")
		must(t, guest.cmd.Process.Kill())
		_ = guest.wait()
		return host
	}
	must(t, killedGuest().cmd.Process.Kill())
	journals, _ := filepath.Glob(filepath.Join(m.home, "journals", "*.json"))
	if len(journals) != 1 {
		t.Fatalf("a kill at the start left the journals %q", journals)
	}
	dead := filepath.Join(m.home, "journals", "2999-01-01-000000-dead.json")
	must(t, os.Rename(journals[0], dead))
	host := killedGuest()
	must(t, os.Chtimes(dead, time.Time{}, time.Now()))
	agree(t, m.start("rejoin", "--headless"), host)
}

// afterwards starts a command once a process has ended.
func afterwards(p *process, m *machine, args ...string) *process {
	_ = p.wait()
	return m.start(args...)
}

func TestAPeerThatNeverComesBackLeavesTheMatchUnfinished(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	host, listening := m.host("--speed", "8")
	guest := newMachine(t).start("join", listening.Invite, "--headless")
	m.awaitTick(100)
	_ = guest.cmd.Process.Kill()
	if e := host.last(1); e.Outcome != "unfinished" || e.Reason != "silence" || m.start("verify", e.Replay).last(1).Hash != e.Hash {
		t.Errorf("got %+v", e)
	}
}

func TestCtrlCResigns(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	host, listening := m.host("--speed", "8")
	guest := newMachine(t).start("join", listening.Invite, "--headless")
	m.awaitTick(40)
	if err := guest.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err)
	}
	if e := agree(t, host, guest); e.Reason != "resigned" || *e.Winner != *e.Seat {
		t.Errorf("got %+v", e)
	}
}
