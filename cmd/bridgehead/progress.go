package main

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

var errInterrupted = errors.New("interrupted before the end")

// progressEvery is how often a long simulation is reported on. An ordinary match is done before the first report.
const progressEvery = 2 * time.Second

// progress returns a bar, which shows only on a terminal.
func (a *app) progress(total int, what string) *progressbar.ProgressBar {
	f, ok := a.stderr.(*os.File)
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetDescription(what),
		progressbar.OptionSetVisibility(total > 1 && ok && term.IsTerminal(int(f.Fd()))),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

// await runs a simulation, and says how far it has come while that takes long. At Ctrl-C
// it returns at once, and the caller must then leave alone whatever work writes to.
func (a *app) await(work func(), howFar func() string) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return nil
		case <-a.ctx.Done():
			return errInterrupted
		case <-time.After(progressEvery):
			a.warn("Simulating: " + howFar() + ". Ctrl-C stops it.")
		}
	}
}

// verdictOf verifies a replay, unless Ctrl-C comes first.
func (a *app) verdictOf(doc replay.Document) (replay.Verdict, error) {
	var (
		reached atomic.Int32
		verdict replay.Verdict
		stopped error
	)
	err := a.await(
		func() {
			verdict, stopped = doc.VerifyContext(a.ctx, func(tick sim.Tick) { reached.Store(int32(tick)) })
		},
		func() string {
			return fmt.Sprintf("%s of %s", replay.Clock(sim.Tick(reached.Load())), replay.Clock(doc.Replay.Result.Ticks))
		})
	if err != nil || stopped != nil {
		return replay.Verdict{}, errInterrupted
	}
	return verdict, nil
}
