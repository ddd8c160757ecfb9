// Package display lets tests draw with Ebitengine and read the pixels back,
// which needs a running game. Only tests import it.
package display

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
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

// Run runs a package's tests beside a window, on an Xvfb of its own if there is no display.
func Run(m *testing.M) (code int) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		var stop func()
		stop, noDisplay = startXvfb()
		if noDisplay != nil {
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
	err = errors.Join(err, os.Setenv("DISPLAY", ":"+strings.TrimSpace(number)))
	if err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}

// InFrame runs a job within one frame of the window.
func InFrame(t testing.TB, job func()) {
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
