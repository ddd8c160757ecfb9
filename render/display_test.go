package render

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// A window lends Ebitengine's frames to the tests, which run beside it.
type window struct {
	jobs chan func()
	done chan struct{}
}

var (
	testWindow = window{make(chan func()), make(chan struct{})}
	noDisplay  error
)

func (w window) Update() error {
	select {
	case job := <-w.jobs:
		job()
		return nil
	case <-w.done:
		return ebiten.Termination
	}
}

func (window) Draw(*ebiten.Image)         {}
func (window) Layout(int, int) (int, int) { return 64, 64 }

func TestMain(m *testing.M) { os.Exit(runTests(m)) }

func runTests(m *testing.M) (code int) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		var stop func()
		if stop, noDisplay = startXvfb(); noDisplay != nil {
			return m.Run()
		}
		defer stop()
	}
	go func() {
		code = m.Run()
		close(testWindow.done)
	}()
	ebiten.SetWindowSize(64, 64)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGameWithOptions(testWindow, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		fmt.Fprintln(os.Stderr, "opening a window:", err)
		return 1
	}
	return code
}

func startXvfb() (stop func(), err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "320x240x24")
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err = errors.Join(err, os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))); err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}

// inFrame runs a job within one frame of the window.
func inFrame(t testing.TB, job func()) {
	t.Helper()
	if noDisplay != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs a display or Xvfb: %v", noDisplay)
		}
		t.Skipf("needs a display or Xvfb: %v", noDisplay)
	}
	finished := make(chan struct{})
	testWindow.jobs <- func() {
		job()
		close(finished)
	}
	<-finished
}

// capture returns what paint draws on a clear image.
func capture(t testing.TB, size image.Point, paint func(dst *ebiten.Image)) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rectangle{Max: size})
	inFrame(t, func() {
		dst := ebiten.NewImageWithOptions(img.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		defer dst.Deallocate()
		paint(dst)
		dst.ReadPixels(img.Pix)
	})
	return img
}

// keep writes a picture into the folder that BRIDGEHEAD_SHOTS names, if any.
func keep(t *testing.T, name string, img image.Image) {
	t.Helper()
	folder := os.Getenv("BRIDGEHEAD_SHOTS")
	if folder == "" {
		return
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(filepath.Join(folder, name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(png.Encode(file, img), file.Close()); err != nil {
		t.Fatal(err)
	}
}

// differing counts the pixels of an area that are not the same in two pictures.
func differing(a, b *image.RGBA, area image.Rectangle) (pixels int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				pixels++
			}
		}
	}
	return pixels
}
