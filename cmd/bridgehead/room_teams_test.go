package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// teamsInRoom starts a room of teams, with a spectator, and fills one match.
func teamsInRoom(t *testing.T, teamSize int, speed, seconds string) (r *refereed, tm *teamMatch, watcher *process) {
	r = &refereed{t: t, hall: newMachine(t), out: filepath.Join(t.TempDir(), "out")}
	r.args = []string{"room", "--headless", "--listen", ownAddress(), "--mode", "rush", "--speed", speed, "--out", r.out, "--team-size", fmt.Sprint(teamSize)}
	r.args = append(r.args, "--pack", shortPack(t, seconds))
	tm = &teamMatch{t: t, invite: r.open()}
	watcher = tm.watch()
	for range 2 * teamSize {
		tm.join("--bot", "easy")
	}
	return r, tm, watcher
}

func TestARoomRefereesEightPlayers(t *testing.T) {
	t.Parallel()
	r, tm, watcher := teamsInRoom(t, 4, "20", "10")
	result := agree(t, append(tm.players, watcher)...)
	r.expectRuling(result, 0)
	if table := standings(t, newMachine(t).start("ladder", r.out).last(0)); len(result.Keys) != 8 || len(table) != 8 || table[0].Rating != 1500 {
		t.Errorf("%+v gave the table %+v", result, table)
	}
}

func TestARoomsTeamMatchOutlivesItsRoomAndGoesOnWithoutAPlayer(t *testing.T) {
	t.Parallel()
	r, tm, watcher := teamsInRoom(t, 2, "4", "30")
	tm.machines[0].awaitTick(80)
	r.room.kill()
	tm.players[0].kill()
	r.open()
	tm.players[0] = tm.machines[0].start("rejoin", "--headless")

	const absent = 3
	tm.machines[absent].awaitTick(280)
	tm.players[absent].kill()
	tm.players[0].notice("goes on without Damson")
	r.room.kill() // with the drop in its journal
	r.open()
	result := agree(t, append(slices.Clone(tm.players[:absent]), watcher)...)
	if result.Reason == "forfeit" {
		t.Errorf("the match ended as %+v", result)
	}
	r.expectRuling(result, 0)
}

func TestASideThatLeavesARoomsTeamMatchLoses(t *testing.T) {
	t.Parallel()
	r, tm, _ := teamsInRoom(t, 2, "2", "60")
	var leaving, staying []*process
	for _, p := range tm.players {
		if *p.event("started").Seat == 0 {
			leaving = append(leaving, p)
		} else {
			staying = append(staying, p)
		}
	}
	for _, p := range leaving {
		interrupt(t, p)
	}
	result := agree(t, staying...)
	if *result.Winner != 1 || result.Reason != "resigned" {
		t.Errorf("the match ended as %+v", result)
	}
	r.expectRuling(result, 0)
}
