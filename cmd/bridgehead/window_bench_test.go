package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
)

func (d *desktop) megabytes() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.game.cmd.Process.Pid))
	kb, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kb / 1024
}

// playToTheEnd keeps sending whatever is in hand over the upper bridge.
func (d *desktop) playToTheEnd() {
	bridge := d.tile(13.5, 3.5)
	for i := 0; !d.latest.has("Watch replay"); i++ {
		d.keys(fmt.Sprint(1 + i%4))
		d.clickAt(bridge)
	}
}

// BenchmarkWindow measures the real window under software rendering. Run it with -benchtime 1x.
func BenchmarkWindow(b *testing.B) {
	b.Run("launch", func(b *testing.B) {
		d := newDesktop(b, 720)
		for b.Loop() {
			d.open()
			_ = d.game.cmd.Process.Kill()
		}
	})
	b.Run("match", func(b *testing.B) {
		for b.Loop() {
			d := newDesktop(b, 720).launch("play", "--bot", "easy", "--seed", "1")
			d.playToTheEnd()
			slowest := 1000.0
			for _, found := range regexp.MustCompile(`fps=(\d+)`).FindAllStringSubmatch(d.game.stderr.String(), -1) {
				fps, _ := strconv.ParseFloat(found[1], 64)
				slowest = min(slowest, fps)
			}
			b.ReportMetric(slowest, "slowest-fps")
		}
	})
	b.Run("rematches", func(b *testing.B) {
		for b.Loop() {
			d := newDesktop(b, 720).launch("play", "--bot", "easy", "--mode", "rush", "--seed", "1")
			d.playToTheEnd()
			most := 0.0
			for rematch := 1; rematch <= 20; rematch++ {
				d.click("Rematch")
				d.resign()
				if rematch%10 == 0 || rematch == 1 {
					b.ReportMetric(d.megabytes(), fmt.Sprint("MB-rematch-", rematch))
				}
				most = max(most, d.megabytes())
			}
			b.ReportMetric(most, "MB-most")
		}
	})
}
