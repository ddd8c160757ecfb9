package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/game/puzzles"
)

// TestPuzzleScreenshots keeps a picture of the solution of each puzzle that PUZZLES names.
func TestPuzzleScreenshots(t *testing.T) {
	ids := strings.Fields(os.Getenv("PUZZLES"))
	if len(ids) == 0 {
		t.Skip("set PUZZLES to some ids, and BRIDGEHEAD_SHOTS to a folder")
	}
	d := returning(isolated(t), "Ash").launch("play", "--puzzle", ids[0])
	for _, id := range ids {
		d.keys("Escape")
		d.fill("code", id)
		d.keys("Return")
		d.keys("h h")
		d.shot(id + "-solution")
	}
}

func TestAPuzzleIsFailedHintedShownAndSolved(t *testing.T) {
	d := returning(isolated(t), "Ash").launch("play", "--puzzle", quickPuzzle.id)
	d.see("Time stands still")
	d.shot("puzzle")
	d.keys(quickPuzzle.key)
	d.clickAt(d.tile(2, 17))
	d.see(quickPuzzle.failure)
	d.shot("puzzle-failed")
	d.click("Hint")
	d.see("Use the ")
	d.shot("puzzle-hint")
	d.keys("h")
	if d.latest.has("Show it") { // it happens to be today's
		d.click("Show it")
	}
	d.see("to watch it")
	d.shot("puzzle-solution")
	d.keys("r " + quickPuzzle.key)
	d.click("solution 1")
	d.control("Next puzzle")
	d.see("Solved")
	d.shot("puzzle-solved")
	message := d.copied("Copy code", "SOLVED1-")
	score, err := puzzles.Verify(message)
	if err != nil || !score.Solved || !d.latest.says(fmt.Sprintf("%d energy spent, %d health kept", score.Energy, score.Health)) {
		t.Errorf("%q verifies as %+v, %v, and the window says %q", message, score, err, d.latest.Texts)
	}
	d.awaitSaved("progress.jsonl", strings.Fields(message)[0])

	d.keys("Escape")
	d.see(fmt.Sprintf("1 of %d solved", len(puzzles.Builtin())))
	d.moveTo(d.middle(quickPuzzle.id))
	d.see("after seeing the solution")
	d.shot("puzzles")
	d.setClipboard("beat this: " + message)
	d.click("code")
	d.keys("ctrl+v Return")
	d.see("Your friend's score")
	d.keys("Escape")
	d.click("Play today's")
	d.see("Daily: ")
	if today := puzzles.Daily(time.Now()); !d.latest.says(today.Goal) && today == puzzles.Daily(time.Now().Add(-time.Minute)) {
		t.Errorf("today's puzzle is %+v, and the window says %q", today, d.latest.Texts)
	}
}

// addLosses puts in a home two matches lost by a bot that never saves energy, and returns their folder.
func addLosses(t *testing.T, home string) string {
	folder := filepath.Join(home, "replays")
	if _, errs, status := runHere(t, "simulate", "--pack", "woodland-1", "--matches", "2", "--bots", "random,normal", "--out", folder); status != 0 {
		t.Fatal(errs)
	}
	return folder
}

// findAPuzzleInALoss starts at the title screen, in a home that has had [addLosses].
func (d *desktop) findAPuzzleInALoss() {
	d.click("Puzzles", "Your losses")
	d.shot("puzzles-no-losses")
	d.click("Find more")
	d.see("Losses searched: ")
	d.shot("puzzles-losses")
	i := slices.IndexFunc(d.latest.Controls, func(c control) bool { return strings.HasPrefix(c.ID, "own-") })
	if i < 0 {
		d.t.Fatalf("the window says %q", d.latest.Texts)
	}
	d.click(d.latest.Controls[i].ID)
	d.see("Time stands still")
}

// quickPuzzle is solved by one card, played at once, and is soon over either way.
var quickPuzzle = struct{ id, key, failure string }{"spell-value-17", "3", "They got through"}
