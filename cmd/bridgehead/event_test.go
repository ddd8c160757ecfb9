package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bridgehead/game/ladder"
	"bridgehead/sim/pack"
)

// night is a room with an event, and a process for each entrant.
type night struct {
	t        *testing.T
	hall     *machine
	args     []string
	out      string
	room     *process
	invite   string
	machines []*machine
	players  []*process
}

// shortPack writes a pack whose rush mode lasts some seconds.
func shortPack(t *testing.T, seconds string) (path string) {
	return write(t, filepath.Join(t.TempDir(), "short.toml"), strings.Replace(pack.Standard().Text, "length = 60", "length = "+seconds, 1))
}

func startNight(t *testing.T, entrants int, speed string, flags ...string) *night {
	n := &night{t: t, hall: newMachine(t), out: filepath.Join(t.TempDir(), "out")}
	n.args = append([]string{
		"room", "--headless", "--listen", ownAddress(), "--pack", shortPack(t, "8"), "--mode", "rush", "--speed", speed, "--out", n.out, "--entrants", fmt.Sprint(entrants),
	}, flags...)
	n.open()
	for i := range entrants {
		n.machines = append(n.machines, newMachine(t))
		n.players = append(n.players, n.join(i))
	}
	return n
}

func (n *night) open() {
	n.room = n.hall.start(n.args...)
	n.invite = n.room.event("listening").Invite
}

func (n *night) join(i int) *process {
	return n.machines[i].start("join", n.invite, "--headless", "--stay", "--name", fmt.Sprint("Player ", i), "--bot", "random")
}

func standings(t *testing.T, e event) (table []ladder.Standing) {
	t.Helper()
	must(t, json.Unmarshal(e.Table, &table))
	return table
}

// finish checks that the room, every player and the ladder end on one table, with every
// game that a player was told the result of. It returns the table and the number of games.
func (n *night) finish() (table []ladder.Standing, games int) {
	t := n.t
	t.Helper()
	var final event
	for final.Event != "standings" { // each line renews the test's patience
		final = n.room.next("standings", func(event) bool { return true })
	}
	table = standings(t, final)
	if n.room.last(0).Event != "" || len(table) != len(n.players) {
		t.Fatalf("the room ended with %+v:\n%s", final, &n.room.stderr)
	}
	tables := []event{newMachine(t).start("ladder", n.out).last(0)}
	for i, p := range n.players {
		tables = append(tables, p.last(0))
		history, _ := os.ReadFile(filepath.Join(n.machines[i].home, "history.jsonl"))
		decided := strings.Count(string(history), `"outcome":"win"`) + strings.Count(string(history), `"outcome":"draw"`)
		row := table[slices.IndexFunc(table, func(s ladder.Standing) bool { return s.Name == fmt.Sprint("Player ", i) })]
		if row.Wins+row.Losses+row.Draws != decided {
			t.Errorf("the table has %+v, of %d games:\n%s\n%s", row, decided, &p.stderr, &n.room.stderr)
		}
		games += decided
	}
	for _, e := range tables {
		if !reflect.DeepEqual(e, final) {
			t.Errorf("the room ended with %s, and another with %s %s", final.Table, e.Event, e.Table)
		}
	}
	return table, games / 2
}

func TestEightProcessesPlayEachKindOfEvent(t *testing.T) {
	t.Parallel()
	for kind, least := range map[string]int{"round-robin": 28, "knockout": 7, "swiss": 12} {
		t.Run(kind, func(t *testing.T) {
			table, games := startNight(t, 8, "100", "--event", kind).finish()
			// Only a knockout plays a drawn game again.
			if games < least || games > least && kind != "knockout" || table[0].Place != 1 {
				t.Errorf("%d games gave %+v", games, table)
			}
		})
	}
}

func TestAnEventSurvivesKillsOfTheRoomAndOfAPlayer(t *testing.T) {
	t.Parallel()
	n := startNight(t, 5, "10", "--event", "swiss", "--best-of", "3")
	n.room.event("result")
	n.room.kill() // between a ruling and its last signatures
	n.open()
	n.room.event("result")
	n.players[0].event("started")
	n.players[1].event("started")
	n.room.event("result")
	copied := t.TempDir()
	if e := newMachine(t).start("ladder", copied, "--from", n.invite).last(0); e.Event != "standings" {
		t.Errorf("the download ended with %+v", e)
	}
	n.room.kill() // with matches in play
	n.players[1].kill()
	n.open()
	n.players[1] = n.join(1)
	if _, games := n.finish(); games < 12 {
		t.Errorf("three rounds of two series had %d games", games)
	}

	// The event is over for good, so the same command waits for a new one, on the same ladder.
	n.open()
	n.join(0).notice("You are in the room")
	interrupt(t, n.room)
	if e := n.room.last(0); e.Event == "standings" {
		t.Errorf("the room ended its event twice")
	}

	files, _ := filepath.Glob(filepath.Join(n.out, "*-000001-event.record"))
	must(t, os.Remove(files[0]))
	audit := newMachine(t).start("ladder", n.out)
	audit.notice("Serial 1 is missing")
	audit.last(1)
}

func TestAMemberWhoComesBackAfterTheRulingIsGivenIt(t *testing.T) {
	t.Parallel()
	n := startNight(t, 0, "1")
	n.machines = []*machine{newMachine(t)}
	crasher := n.join(0)
	winner := newMachine(t).start("join", n.invite, "--headless")
	crasher.event("started")
	winner.event("started")
	crasher.kill()
	ruling := n.room.event("result") // a forfeit, after a minute
	winner.last(0)

	back := n.join(0)
	if told := back.event("result"); told.Hash != ruling.Hash || told.Outcome != "win" {
		t.Errorf("the room ruled %+v, and the member was told %+v", ruling, told)
	}
	interrupt(t, n.room)
	back.last(0)
	history, _ := os.ReadFile(filepath.Join(n.machines[0].home, "history.jsonl"))
	if strings.Count(string(history), `"outcome":"win"`) != 1 {
		t.Errorf("the history is %s", history)
	}
}

func TestAStayingPlayerQueuesAgainUntilTheRoomEnds(t *testing.T) {
	t.Parallel()
	n := startNight(t, 0, "100")
	n.machines = []*machine{newMachine(t)}
	stayer := n.join(0)
	for range 2 {
		agree(t, newMachine(t).start("join", n.invite, "--headless"))
		stayer.event("result")
	}
	picky := newMachine(t).start("join", n.invite, "--headless", "--stay", "--deck", "no such deck")
	picky.last(2)
	interrupt(t, n.room)
	stayer.last(0)
}

func TestBadFlagsOfARoomAndALadderAreExplained(t *testing.T) {
	t.Parallel()
	room := []string{"room", "--headless", "--listen", "127.0.0.1:0"}
	for want, args := range map[string][]string{
		"go together":           append(room, "--event", "swiss"),
		"3 to 64 entrants":      append(room, "--event", "swiss", "--entrants", "65"),
		"round-robin":           append(room, "--event", "league", "--entrants", "4"),
		"best of 1, 3 or 5":     append(room, "--best-of", "2"),
		"are for duels":         append(room, "--format", "draft", "--team-size", "2"),
		"from 0 to 4 cards":     append(room, "--bans", "5"),
		"cannot have teams":     append(room, "--event", "swiss", "--entrants", "4", "--team-size", "2"),
		"0 to 600 seconds":      append(room, "--watch-delay", "-1"),
		"64 hexadecimal digits": append(room, "--owner", "Ash"),
		"add --headless":        {"join", "127.0.0.1", "--stay"},
		"holds no record":       {"ladder", t.TempDir()},
		"annot read the folder": {"ladder", filepath.Join(t.TempDir(), "none")},
	} {
		p := newMachine(t).start(args...)
		p.last(2)
		if !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%q said %s", args, &p.stderr)
		}
	}
}
