package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/net/link"
)

// punchedMatch is a match in play between two homes, the host's and the guest's.
type punchedMatch struct {
	t      *testing.T
	homes  [2]home
	sides  [2]*process
	invite string // the first one
}

// startPunchedMatch plays until both journals are worth rejoining. Each side's
// router is of the same kind, and each has more network settings.
func startPunchedMatch(t *testing.T, kind routerKind, settings [2]string, path string) *punchedMatch {
	wan := newInternet(t)
	m := &punchedMatch{t: t, homes: [2]home{newHome(t, wan, 1, internet+"1", kind), newHome(t, wan, 2, internet+"2", kind)}}
	for side, h := range m.homes {
		h.useServers(settings[side])
	}
	m.sides[0], m.sides[1], m.invite, _ = exchangeCodes(t, m.homes[0], m.homes[1], "--speed", "2")
	if got := m.sides[0].event("started").Path; got != path {
		t.Fatalf("the path is %q, want %q", got, path)
	}
	for _, h := range m.homes {
		h.awaitTick(40)
	}
	return m
}

// crash kills a side, and checks what it has left behind.
func (m *punchedMatch) crash(side int) {
	m.sides[side].kill()
	journals, _ := filepath.Glob(filepath.Join(m.homes[side].home, "journals", "*.json"))
	if len(journals) != 1 {
		m.t.Fatalf("the journals are %v", journals)
	}
	journal, _ := os.ReadFile(journals[0])
	if strings.Contains(string(journal)+m.sides[side].stderr.String(), relayPassword) {
		m.t.Error("the relay's password got into the journal or the log")
	}
}

func (m *punchedMatch) rejoin(side int) {
	m.sides[side] = m.homes[side].start("rejoin", "--headless", "--verbose")
}

// awaitProgress waits until a side has recorded more of the match than it has now.
func (m *punchedMatch) awaitProgress(side int) {
	m.homes[side].awaitTick(m.homes[side].recorded().Result.Ticks + 80)
}

// finish sees the match move on, has the guest resign, and checks that both sign the result.
func (m *punchedMatch) finish() {
	m.awaitProgress(1)
	_ = m.sides[1].cmd.Process.Signal(os.Interrupt)
	agree(m.t, m.sides[:]...)
}

// Each side crashes in turn and then both together, so a resumed path is itself resumed.
func TestBothSidesRejoinAlongTheirPath(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		kind     routerKind
		settings [2]string
		path     string
	}{
		"punched":           {portRestricted, [2]string{}, punched},
		"the host's relay":  {portChanging, [2]string{withRelay, ""}, relayed},
		"the guest's relay": {portChanging, [2]string{"", withRelay}, relayed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := startPunchedMatch(t, c.kind, c.settings, c.path)
			for side := range m.sides {
				m.crash(side)
				m.rejoin(side)
				m.awaitProgress(side)
			}
			m.crash(0)
			m.crash(1)
			m.rejoin(0)
			m.rejoin(1)
			m.finish()
		})
	}
}

// A relay that is reached over TCP drops its allocation when its client dies.
func TestFreshCodesReplaceAPathThatIsLost(t *testing.T) {
	t.Parallel()
	for victim, name := range []string{"the host", "the guest"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var settings [2]string
			settings[victim] = "turn = 'turn:" + serverAddr + "?transport=tcp'\n" + relayLogin
			m := startPunchedMatch(t, portChanging, settings, relayed)
			m.crash(victim)
			m.rejoin(victim)
			host, guest := m.sides[0], m.sides[1]
			host.notice("send them this new invite")
			invite := host.next("invite", func(e event) bool { return e.Invite != "" }).Invite
			guest.notice("enter the host's new invite")

			mistakes := map[string]string{"hello": "no invite", link.Invite{Key: make([]byte, 32)}.String(): "not from the host of this match"}
			if victim == 0 {
				mistakes[m.invite] = "an earlier invite"
			}
			for text, answer := range mistakes {
				guest.paste(text)
				guest.notice(answer)
			}

			guest.paste(invite)
			host.paste(guest.event("reply").Reply)
			m.finish()
		})
	}
}

func TestAHostThatRejoinsKeepsItsPortOpen(t *testing.T) {
	t.Parallel()
	wan := newSwitch(t)
	a, b := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portChanging)
	a.startMiniupnpd("enable_upnp=yes")
	host := a.hostRush("--open-port")
	guest := b.start("join", host.event("listening").Invite, "--headless")
	a.awaitTick(40)
	host.kill()
	host = a.start("rejoin", "--headless")
	host.notice("here, by UPnP")
	agree(t, host, guest)
}
