package render

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/render/internal/display"
	"bridgehead/sim"
)

// benchmarkFrames reports as draw-ms the time inside Advance and Draw, and as
// frame-ms the time until the pixels are done. It drops ns/op, which would
// measure the window's pacing.
func benchmarkFrames(b *testing.B, match *testMatch, before func()) {
	var dst *ebiten.Image
	var drawing, rendering time.Duration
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
		start := time.Now()
		frame()
		probe.DrawImage(dst, nil)
		probe.At(0, 0)
		rendering += time.Since(start)
	}
	dst = ebiten.NewImageWithOptions(match.field.view.Bounds, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	display.InFrame(b, finish)
	drawing, rendering = 0, 0
	for b.Loop() {
		display.InFrame(b, finish)
	}
	b.ReportMetric(drawing.Seconds()*1000/float64(b.N), "draw-ms")
	b.ReportMetric(rendering.Seconds()*1000/float64(b.N), "frame-ms")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkDraw300(b *testing.B) {
	match := newTestMatch(b, "crossing", "horde", 1)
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
	match := newTestMatch(b, "crossing", "horde", 1)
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
	match := newTestMatch(b, "crossing", "rush", 7)
	match.fight([2]string{"heavy", "swarm"}, func() bool { return match.now.Tick > 450 && match.units() >= 20 })
	benchmarkFrames(b, match, func() {})
	b.ReportMetric(float64(match.units()), "units")
}

func BenchmarkFirstFrame(b *testing.B) {
	for _, bounds := range []image.Rectangle{playingSize, image.Rect(0, 0, 3840, 1620)} {
		b.Run(fmt.Sprintf("%dx%d", bounds.Dx(), bounds.Dy()), func(b *testing.B) {
			match := newTestMatch(b, "crossing", "standard", 1)
			match.field.SetView(View{Bounds: bounds})
			benchmarkFrames(b, match, match.field.Dispose)
		})
	}
}
