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

// newPunchedMatch sets up two homes with routers of one kind, each with more network settings.
func newPunchedMatch(t *testing.T, kind routerKind, settings [2]string) *punchedMatch {
	wan := newInternet(t)
	m := &punchedMatch{t: t, homes: [2]home{newHome(t, wan, 1, internet+"1", kind), newHome(t, wan, 2, internet+"2", kind)}}
	for side, h := range m.homes {
		h.useServers(settings[side])
	}
	return m
}

// start plays until both journals are worth rejoining.
func (m *punchedMatch) start(path string) *punchedMatch {
	t := m.t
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
			m := newPunchedMatch(t, c.kind, c.settings).start(c.path)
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

// awaitOffer waits until both players are offered fresh codes, and returns the new invite.
func (m *punchedMatch) awaitOffer() (invite string) {
	m.sides[1].notice("enter the host's new invite")
	m.sides[0].notice("send them this new invite")
	return m.sides[0].next("invite", func(e event) bool { return e.Invite != "" }).Invite
}

func (m *punchedMatch) passCodes(invite string) {
	m.sides[1].paste(invite)
	m.sides[0].paste(m.sides[1].event("reply").Reply)
}

// A relay that is reached over TCP drops its allocation when its client dies.
func TestFreshCodesReplaceAPathThatIsLost(t *testing.T) {
	t.Parallel()
	for victim, name := range []string{"the host", "the guest"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var settings [2]string
			settings[victim] = "turn = 'turn:" + serverAddr + "?transport=tcp'\n" + relayLogin
			m := newPunchedMatch(t, portChanging, settings).start(relayed)
			m.crash(victim)
			m.rejoin(victim)
			invite, guest := m.awaitOffer(), m.sides[1]

			mistakes := map[string]string{"hello": "no invite", link.Invite{Key: make([]byte, 32)}.String(): "not from the host of this match"}
			if victim == 0 {
				mistakes[m.invite] = "an earlier invite"
			}
			for text, answer := range mistakes {
				guest.paste(text)
				guest.notice(answer)
			}

			m.passCodes(invite)
			m.finish()
		})
	}
}

func TestFreshCodesFollowAPlayerToANewAddress(t *testing.T) {
	t.Parallel()
	m := newPunchedMatch(t, portRestricted, [2]string{}).start(punched)
	m.homes[1].router.sh("ip addr flush dev wan; ip addr add " + internet + "3/24 dev wan")
	m.passCodes(m.awaitOffer())
	m.awaitProgress(0)
	m.crash(0) // the journal must now hold the new path
	m.rejoin(0)
	m.finish()
}

func TestThisBuildPunchesThroughToTheReleaseAndRejoinsIt(t *testing.T) {
	t.Parallel()
	release, _ := buildRelease(t)
	for ours, name := range []string{"as the host", "as the guest"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var settings [2]string
			settings[ours] = withRelay
			m := newPunchedMatch(t, portChanging, settings)
			m.homes[1-ours].program = release
			m.start(relayed)
			m.crash(ours)
			m.rejoin(ours)
			m.finish()
		})
	}
}

func TestAHostThatRejoinsKeepsItsPortOpen(t *testing.T) {
	t.Parallel()
	wan := newSwitch(t)
	a, b := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portChanging)
	a.startMiniupnpd("enable_upnp=yes")
	host := a.hostRush("--open-port", "--speed", "1") // so that the match outlasts the search for the router
	guest := b.start("join", host.event("listening").Invite, "--headless")
	a.awaitTick(40)
	host.kill()
	host = a.start("rejoin", "--headless")
	host.notice("here, by UPnP")
	a.awaitTick(a.recorded().Result.Ticks + 80)
	_ = guest.cmd.Process.Signal(os.Interrupt)
	agree(t, host, guest)
}
