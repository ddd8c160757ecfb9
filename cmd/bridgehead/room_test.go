package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/sim"
)

// refereed is a room with two players, each on a machine of its own.
type refereed struct {
	t        *testing.T
	hall     *machine
	args     []string
	out      string
	room     *process
	invite   string
	machines [2]*machine
	players  [2]*process
	seats    [2]sim.Seat
}

// startRefereed starts a match in a room. The first player is given some more flags.
func startRefereed(t *testing.T, speed string, firstFlags ...string) *refereed {
	r := &refereed{t: t, hall: newMachine(t), out: filepath.Join(t.TempDir(), "out")}
	r.args = []string{"room", "--headless", "--private", "--listen", ownAddress(), "--mode", "rush", "--speed", speed, "--out", r.out}
	r.invite = r.open()
	for i, flags := range [][]string{firstFlags, nil} {
		r.machines[i] = newMachine(t)
		r.players[i] = r.machines[i].start(append([]string{"join", r.invite, "--headless"}, flags...)...)
	}
	for i, p := range r.players {
		r.seats[i] = *p.event("started").Seat
	}
	return r
}

func (r *refereed) open() (invite string) {
	r.room = r.hall.start(r.args...)
	return r.room.event("listening").Invite
}

func kill(t *testing.T, p *process) {
	must(t, p.cmd.Process.Kill())
	_ = p.wait()
}

func interrupt(t *testing.T, p *process) {
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err)
	}
}

// expectRuling checks that the room and each file have a player's result, signed.
func (r *refereed) expectRuling(want event, status int) {
	r.t.Helper()
	ruling := r.room.event("result")
	if filepath.Dir(ruling.Replay) != r.out {
		r.t.Errorf("the room's replay is %q", ruling.Replay)
	}
	stranger := newMachine(r.t)
	for _, e := range []event{ruling, stranger.start("verify", ruling.Replay).last(status), stranger.start("verify", want.Replay).last(status)} {
		sameWinner := e.Winner == nil && want.Winner == nil || e.Winner != nil && want.Winner != nil && *e.Winner == *want.Winner
		if !e.Signed || !sameWinner || e.Outcome != want.Outcome || e.Reason != want.Reason || e.Hash != want.Hash || !slices.Equal(e.AtFault, want.AtFault) {
			r.t.Errorf("a player has %+v, but there is also %+v", want, e)
		}
	}
}

func (r *refereed) expectPlayedOut() {
	r.t.Helper()
	result := agree(r.t, r.players[0], r.players[1])
	if result.Reason == "forfeit" || result.Reason == "resigned" {
		r.t.Errorf("the match ended as %+v", result)
	}
	r.expectRuling(result, 0)
}

func TestARoomAndItsPlayersShareAHome(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	room := m.start("room", "--headless", "--listen", "127.0.0.1:0", "--speed", "50", "--mode", "rush")
	listening := room.event("listening")
	watcher := m.start("watch", listening.Invite, "--headless")
	watcher.event("watching")
	result := agree(t, m.start("join", listening.Invite, "--headless"), m.start("join", listening.Address, "--headless"), watcher)
	if ruling := room.event("result"); ruling.Hash != result.Hash {
		t.Errorf("the room ruled %+v, and said %s", ruling, &room.stderr)
	}
	interrupt(t, room)
	room.last(0)
}

func TestAKilledPlayerForfeitsAfterAMinute(t *testing.T) {
	t.Parallel()
	r := startRefereed(t, "5")
	r.machines[0].awaitTick(100)
	kill(t, r.players[0])
	killed := time.Now()
	won := r.players[1].last(0)
	if won.Reason != "forfeit" || *won.Winner != r.seats[1] || time.Since(killed) < 55*time.Second {
		t.Errorf("after %v the other player has %+v", time.Since(killed), won)
	}
	r.expectRuling(won, 0)

	// The ruling outlives the room's process, reaches the loser, and is reported only once.
	kill(t, r.room)
	r.open()
	if lost := agree(t, r.machines[0].start("rejoin", "--headless")); lost.Reason != "forfeit" || *lost.Winner != r.seats[1] {
		t.Errorf("the loser, back too late, has %+v", lost)
	}
	interrupt(t, r.room)
	if e := r.room.last(0); e.Event == "result" {
		t.Errorf("the room reported %+v again", e)
	}
}

func TestAPlayerWhoQuitsARoomsMatchLosesAtOnce(t *testing.T) {
	t.Parallel()
	r := startRefereed(t, "5")
	r.machines[0].awaitTick(40)
	interrupt(t, r.players[0])
	won := r.players[1].last(0)
	if *won.Winner != r.seats[1] {
		t.Errorf("the other player has %+v", won)
	}
	r.expectRuling(won, 0)
}

func TestAPlayerWhoRejoinsARoomInTimeDoesNotForfeit(t *testing.T) {
	t.Parallel()
	r := startRefereed(t, "5")
	r.machines[0].awaitTick(200)
	kill(t, r.players[0])
	time.Sleep(20 * time.Second)
	r.players[0] = r.machines[0].start("rejoin", "--headless")
	r.expectPlayedOut()
}

func TestARoomResumesItsMatches(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*testing.T, *process){
		"after a kill": kill,
		"after Ctrl-C": func(t *testing.T, p *process) {
			interrupt(t, p)
			p.last(0)
		},
		"after longer than a player may be gone": func(t *testing.T, p *process) {
			kill(t, p)
			time.Sleep(63 * time.Second)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startRefereed(t, "8")
			r.machines[0].awaitTick(200)
			watcher := newMachine(t).start("watch", r.invite, "--headless")
			watcher.event("watching")
			stop(t, r.room)
			if invite := r.open(); invite != r.invite {
				t.Errorf("the invite has changed from %s to %s", r.invite, invite)
			}
			r.expectPlayedOut()
			if !strings.Contains(name, "longer") { // a spectator waits only a minute
				agree(t, watcher)
			}
		})
	}
}

func TestNobodyLosesWhenARoomStaysAway(t *testing.T) {
	t.Parallel()
	r := startRefereed(t, "5")
	r.machines[0].awaitTick(200)
	kill(t, r.room)
	interrupt(t, r.players[0])
	if e := r.players[0].last(1); e.Outcome != "unfinished" || e.Winner != nil {
		t.Errorf("a player who gave up waiting has %+v", e)
	}

	// The room comes back, by its journal's date, ten minutes later.
	journals, _ := filepath.Glob(filepath.Join(r.hall.home, "rooms", "*", "journals", "*.json"))
	must(t, os.Chtimes(journals[0], time.Time{}, time.Now().Add(-10*time.Minute)))
	r.open()
	e := r.players[1].last(1)
	if e.Outcome != "unfinished" || e.Winner != nil {
		t.Errorf("the player who waited has %+v", e)
	}
	r.expectRuling(e, 1)
}

func TestADesyncInARoomIsVoidAndNamesTheSide(t *testing.T) {
	t.Parallel()
	r := startRefereed(t, "50", "--inject-desync", "500")
	ends := []event{r.players[0].last(1), r.players[1].last(1)}
	for _, e := range ends {
		if e.Outcome != "void" || e.Ticks != 520 || !slices.Equal(e.AtFault, r.seats[:1]) {
			t.Errorf("got %+v", e)
		}
	}
	r.expectRuling(ends[1], 1)
}
