package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

// These tests are not parallel: software rendering wants both cores.

var windowHeight = flag.Int("height", 720, "the height of the window in the window tests")

// playUntil keeps sending whatever is in hand over the upper bridge.
func (d *desktop) playUntil(text string) {
	d.t.Helper()
	for i, deadline := 0, time.Now().Add(3*patience); !d.logged(text); i++ {
		if time.Now().After(deadline) {
			d.await(text)
		}
		d.keys(fmt.Sprint(1 + i%4))
		d.click(onField(13.5, 3.5))
	}
}

func TestTheFirstTenMinutes(t *testing.T) {
	d := newDesktop(t, *windowHeight)
	d.launch()
	d.shot("welcome")
	for _, step := range []func(){d.learn, d.beatTheEasyBot, d.watchItAgain, d.changeADeck, d.changeSettings, d.inviteAFriend} {
		step()
	}
	d.click(1000, 666) // Quit
	d.game.last(0)
}

func (d *desktop) learn() {
	d.keys("Return")
	for i, lesson := range []struct {
		card, key string
		x, y      float64
	}{{"badger", "", 12, 3.5}, {"tortoise", "2", 9.5, 3.5}, {"mice", "3", 12, 14.5}, {"thorns", "4", 17.5, 3.5}, {"turret", "1", 11, 10}} {
		d.await("lesson card=" + lesson.card)
		if i == 0 { // by dragging
			d.move(493, 643)
			d.do("mousedown 1")
			d.move(onField(lesson.x, lesson.y))
			d.shot("tutorial")
			d.do("mouseup 1")
			continue
		}
		d.keys(lesson.key)
		d.click(onField(lesson.x, lesson.y))
	}
	d.playUntil("summary shown")
	d.keys("Escape")
	if !strings.Contains(d.file("settings.toml"), "tutorial_offered = true") {
		d.t.Error("the tutorial would be offered again")
	}
	d.shot("title")
}

func (d *desktop) beatTheEasyBot() {
	d.keys("Return")
	d.click(620, 215) // Rush
	d.click(620, 307) // and the biggest handicap
	d.keys("Right Right Right Right Down Left Left Left Left")
	d.shot("setup")
	d.click(925, 591)
	d.await("mode=rush")
	time.Sleep(3 * time.Second)
	d.keys("1")
	d.click(onField(10, 12))
	time.Sleep(5 * time.Second) // until any card of the deck is affordable
	d.keys("2 Up Up space")
	d.shot("match")
	d.playUntil("summary shown")
	d.shot("result")
	r := d.recorded()
	hand := r.Start().Sides[0].Player.Order
	mine := slices.DeleteFunc(slices.Clone(r.Inputs), func(in sim.Input) bool { return in.Seat != 0 })
	for i, want := range []sim.Input{{Slot: hand[0], X: 20, Y: 24}, {Slot: hand[1], X: 20, Y: 20}} {
		if want.Tick = mine[i].Tick; mine[i] != want {
			d.t.Errorf("the replay has the play %+v, not %+v", mine[i], want)
		}
	}
	if v := r.Verify(); v.Winner == nil || *v.Winner != 0 || r.Levels != [2]int32{10, 1} {
		d.t.Errorf("the match at levels %v ended with %+v", r.Levels, v)
	}
	d.keys("Return") // Rematch
	d.await("mode=rush")
	d.keys("Escape Down Down Return") // and resign it
	d.await("summary shown")
	d.keys("Escape Escape")
}

// report presses F8 and returns what it saved.
func (d *desktop) report(note string) replay.Document {
	d.keys("F8")
	d.await("report saved")
	d.settle()
	d.do("type '" + note + "'")
	d.shot("report")
	d.keys("Return")
	paths, _ := filepath.Glob(filepath.Join(d.home, "reports", "*"))
	doc, err := replay.Open(paths[len(paths)-2])
	if err != nil || doc.Report.Note != note || filepath.Ext(paths[len(paths)-1]) != ".png" {
		d.t.Fatalf("the report is %+v beside %v: %v", doc.Report, paths, err)
	}
	if text, _ := os.ReadFile(paths[len(paths)-2]); regexp.MustCompile(`127\.0\.0|INVITE|PRIVATE|` + d.home).Match(text) {
		d.t.Errorf("the report holds something private:\n%s", text)
	}
	return doc
}

func (d *desktop) watchItAgain() {
	write(d.t, filepath.Join(d.home, "replays", "0-broken.json"), "{")
	d.click(568, 666)
	d.await("browser")
	d.settle()
	d.shot("replays")
	d.keys("Down Return")
	d.await("viewer")
	d.keys("p")
	d.click(640, 645)
	d.keys("comma")
	d.shot("viewer")
	doc := d.report("the seek")
	if v := doc.Verify(); v.Hash != *doc.Report.Hash || v.Ticks < 100 || v.Outcome != replay.Unfinished {
		d.t.Errorf("the report from the middle of the replay verifies as %+v", v)
	}
	d.click(1070, 688) // Play from here
	d.keys("Return")
	d.await("match began")
	d.keys("Escape Down Down Return")
	d.await(fmt.Sprint("reason=resigned tick=", *doc.Report.Tick+1))
	d.await("summary shown")
	d.keys("Escape Escape Escape")
}

func (d *desktop) changeADeck() {
	d.click(424, 666)
	d.await("builder")
	d.click(165, 330) // the cheapest card, into the first slot
	d.click(960, 552) // and a trait for it
	d.click(700, 104)
	d.keys("ctrl+a")
	d.do("type 'Sparks'")
	d.shot("decks")
	d.click(1040, 610)
	d.click(350, 610)
	if saved, code := d.file("decks.toml"), d.sh("xclip -o -selection clipboard"); !strings.Contains(saved, "'Sparks'") || !strings.Contains(saved, "['beetle:") || !strings.HasPrefix(code, "DECK1-") {
		d.t.Errorf("the saved decks are %q, and the code %q", saved, code)
	}
	d.keys("Escape")
}

func (d *desktop) changeSettings() {
	d.click(856, 666)
	d.click(700, 175)
	d.keys("ctrl+a")
	d.do("type 'Ash'")
	d.keys("Down Left")
	d.shot("settings")
	d.click(820, 120)
	d.click(540, 177)
	d.keys("q")
	d.shot("keys")
	for _, want := range []string{"name = 'Ash'", "effects_volume = 75", "card1 = 'Q'"} {
		if !strings.Contains(d.file("settings.toml"), want) {
			d.t.Errorf("the settings lack %s:\n%s", want, d.file("settings.toml"))
		}
	}
	d.keys("Escape")
}

func (d *desktop) inviteAFriend() {
	d.click(928, 602)
	d.do("type 'no such address'")
	d.shot("join")
	d.keys("Return")
	d.shot("no-match")
	d.keys("Escape Escape")

	d.click(640, 602)
	d.await("online")
	d.shot("hosting")
	if doc := d.report("outside a match"); doc.Replay != nil {
		d.t.Error("a report from the host screen has a replay")
	}
	d.keys("Return") // Copy invite
	friend := *d.machine
	friend.home = d.t.TempDir()
	guest := friend.start("join", d.sh("xclip -o -selection clipboard"), "--headless", "--name", "Åsa Ωμέγα Жанна 林 the Very Long-Winded")
	d.await("connected")
	d.settle()
	d.shot("lobby")
	d.click(985, 611)
	d.await("match began")
	time.Sleep(3 * time.Second)
	d.keys("q")
	d.click(onField(10, 12))
	d.keys("e 1")
	d.shot("peer")
	d.report("in a peer match")
	d.keys("Escape Down Down Return Right Return")
	d.await("summary shown")
	if e := guest.last(0); !e.Signed || d.recorded().Decks[e.Seat.Other()] == (sim.Deck{}) || d.recorded().Names[e.Seat.Other()] != "Ash" {
		d.t.Errorf("the friend's match ended with %+v", e)
	}
	d.keys("Escape")
}

// TestScreenshot makes the picture in the README.
func TestScreenshot(t *testing.T) {
	if os.Getenv("BRIDGEHEAD_SHOTS") == "" {
		t.Skip("set BRIDGEHEAD_SHOTS to a folder")
	}
	d := newDesktop(t, 720)
	d.launch("play", "--mode", "rush", "--bot", "normal", "--seed", "6", "--name", "Ash")
	for i := range 44 {
		d.keys(fmt.Sprint(1 + i%4))
		d.click(onField(9+float64(i%3*2), 3.5+float64(i/5%2*11)))
	}
	d.do("click 3")
	d.shot("fight")
	if len(d.recorded().Inputs) < 10 {
		t.Error("there was no fight")
	}
}

func (d *desktop) megabytes() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.game.cmd.Process.Pid))
	kb, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kb / 1024
}

// BenchmarkWindow measures the real window under software rendering. Run it with -benchtime 1x.
func BenchmarkWindow(b *testing.B) {
	d := newDesktop(b, 720)
	b.Run("launch", func(b *testing.B) {
		for b.Loop() {
			d.game, d.read = d.start("--verbose"), 0
			d.await("first frame drawn")
			_ = d.game.cmd.Process.Kill()
		}
	})
	b.Run("match", func(b *testing.B) {
		for b.Loop() {
			d.launch("play", "--bot", "easy", "--seed", "1")
			d.playUntil("summary shown")
			slowest := 1000.0
			for _, found := range regexp.MustCompile(`fps=(\d+)`).FindAllStringSubmatch(d.game.stderr.String(), -1) {
				fps, _ := strconv.ParseFloat(found[1], 64)
				slowest = min(slowest, fps)
			}
			b.ReportMetric(slowest, "slowest-fps")
			_ = d.game.cmd.Process.Kill()
		}
	})
	b.Run("rematches", func(b *testing.B) {
		for b.Loop() {
			d.launch("play", "--bot", "easy", "--mode", "rush", "--seed", "1")
			d.playUntil("summary shown")
			most := 0.0
			for rematch := 1; rematch <= 20; rematch++ {
				d.keys("Return")
				d.await("match began")
				d.keys("Escape Down Down Return")
				if d.await("summary shown"); rematch%10 == 0 || rematch == 1 {
					b.ReportMetric(d.megabytes(), fmt.Sprint("MB-rematch-", rematch))
				}
				most = max(most, d.megabytes())
				d.settle()
			}
			b.ReportMetric(most, "MB-most")
		}
	})
}
