package render

import (
	"image"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/sim"
)

// benchmarkFrames times whole frames, waiting for each to be rendered, and
// reports as draw-ms the part that is spent inside Advance and Draw.
func benchmarkFrames(b *testing.B, match *bout, before func()) {
	var dst *ebiten.Image
	var drawing time.Duration
	frame := func() {
		before()
		start := time.Now()
		match.field.Advance(1e-6)
		match.field.Draw(dst, match.prev, match.now, 0.5)
		drawing += time.Since(start)
	}
	// Reading a pixel waits for the renderer. A small image keeps the read itself cheap.
	probe := ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), &ebiten.NewImageOptions{Unmanaged: true})
	finish := func() {
		frame()
		probe.DrawImage(dst, nil)
		probe.At(0, 0)
	}
	dst = ebiten.NewImageWithOptions(match.field.view.Bounds, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	inFrame(b, finish)
	drawing = 0
	for b.Loop() {
		inFrame(b, finish)
	}
	b.ReportMetric(drawing.Seconds()*1000/float64(b.N), "draw-ms")
}

func BenchmarkDraw300(b *testing.B) {
	match := newBout(b, "crossing", "horde", 1)
	for seat := range sim.Seat(2) {
		for i, card := range []string{"badger", "squirrels", "fox", "bats", "boar", "squirrels", "newt", "hedgehog", "toad"} {
			match.play(seat, card, 13-3*float64(i%2), 1.5+1.5*float64(i))
		}
	}
	match.run(22)
	benchmarkFrames(b, match, func() {})
	b.ReportMetric(float64(match.units()), "units")
}

func BenchmarkDraw1000(b *testing.B) {
	match := newBout(b, "crossing", "horde", 1)
	for i := range 8 {
		match.play(sim.Seat(i%2), "mice", 11, 3+4*float64(i/2))
	}
	match.play(0, "squirrels", 9, 9)
	match.play(1, "squirrels", 9, 9)
	match.run(22)
	benchmarkFrames(b, match, func() {})
	b.ReportMetric(float64(match.units()), "units")
}

func BenchmarkDrawMatch(b *testing.B) {
	match := newBout(b, "crossing", "rush", 7)
	match.fight([2]string{"heavy", "swarm"}, func() bool { return match.now.Tick > 450 && match.units() >= 20 })
	benchmarkFrames(b, match, func() {})
	b.ReportMetric(float64(match.units()), "units")
}

func BenchmarkFirstFrame(b *testing.B) {
	match := newBout(b, "crossing", "standard", 1)
	benchmarkFrames(b, match, match.field.Dispose)
}
