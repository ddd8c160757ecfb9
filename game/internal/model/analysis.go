package model

import (
	"context"
	"sync/atomic"

	"bridgehead/game/internal/stats"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/sim"
)

// Analysis sums a replay up in the background. That takes milliseconds with the
// standard pack, but can take minutes with a heavy one.
type Analysis struct {
	Replay *replay.Replay
	Stats  *stats.Match // nil until it is done

	reached atomic.Int32
	cancel  context.CancelFunc
}

// analyse starts an analysis. Once its Stats are on their way, it goes on to some more slow work.
func analyse(r *replay.Replay, tasks *Tasks, more func(context.Context) (then func())) *Analysis {
	ctx, cancel := context.WithCancel(context.Background())
	a := &Analysis{Replay: r, cancel: cancel}
	tasks.Go(func() func() {
		summed, err := stats.Of(ctx, r, func(tick sim.Tick) { a.reached.Store(int32(tick)) })
		if err != nil {
			return nil
		}
		tasks.Post(func() { a.Stats = summed })
		return more(ctx)
	})
	return a
}

// AnalyseAndVerify starts the analysis of a replay from elsewhere, and warns if the replay turns out to be false.
func AnalyseAndVerify(doc replay.Document, tasks *Tasks, toasts *Toasts) *Analysis {
	return analyse(doc.Replay, tasks, func(ctx context.Context) func() {
		verdict, err := doc.VerifyContext(ctx, func(sim.Tick) {})
		if err != nil || verdict.Outcome != replay.Invalid {
			return nil
		}
		return func() { toasts.Warn("This replay does not hold: " + string(verdict.Reason) + ".") }
	})
}

// Progress returns how far the analysis has got.
func (a *Analysis) Progress() match.Progress {
	return match.Progress{Done: sim.Tick(a.reached.Load()), Total: a.Replay.Result.Ticks}
}

// Last returns the last tick that the replay reaches or, until that is known, the one that it claims.
func (a *Analysis) Last() sim.Tick {
	if a.Stats == nil {
		return a.Replay.Result.Ticks
	}
	return a.Stats.Last
}

// Close stops the work.
func (a *Analysis) Close() { a.cancel() }

// Summary is what the screen after a match says of it.
type Summary struct {
	*Analysis
	Diagnosis string // of a void, once it is known
}

// Covers reports whether the summary holds for a result. One that is given before the last signatures may yet change.
func (s *Summary) Covers(result *match.Result) bool {
	return result != nil && s.Replay.Result.Outcome == result.Replay.Result.Outcome && s.Replay.Result.Ticks == result.Replay.Result.Ticks
}

// Summarise starts summing up a match that has just ended.
func Summarise(result *match.Result, tasks *Tasks) *Summary {
	s := new(Summary)
	s.Analysis = analyse(result.Replay, tasks, func(context.Context) func() {
		if result.Outcome != replay.Void {
			return nil
		}
		diagnosis, err := replay.Diagnose(result.Replay, nil)
		if err != nil {
			return nil
		}
		return func() { s.Diagnosis = diagnosis.Summary }
	})
	return s
}
