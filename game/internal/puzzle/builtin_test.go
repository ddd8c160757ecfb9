package puzzle

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"testing"
	"time"

	"bridgehead/sim"
)

var thorough = flag.Bool("thorough", false, "measure every built-in puzzle, with more tries")

func open(t testing.TB, p *Puzzle) *Judge {
	t.Helper()
	j, err := p.Open()
	if err != nil {
		t.Fatalf("%s: %v", p.ID, err)
	}
	return j
}

// firstSetDigest covers the first set's ids, goals, codes and scores. If it changes, so has a puzzle that players have.
const firstSetDigest = "5d4473fed331532d"

func TestEveryBuiltinPuzzleIsSolvedByItsCodeAndNotByWaiting(t *testing.T) {
	t.Parallel()
	digest, ids, kinds := sha256.New(), map[string]bool{}, map[string]int{}
	for i, p := range Builtins() {
		code := p.Code(p.Solution)
		j, r, err := Verify(code)
		if err != nil || r.Ending != Solved || j.ID != p.ID || r.Energy > p.Goal.Energy || len(code) > 32 || ids[p.ID] {
			t.Fatalf("%s, by %s: %+v, %v", p.ID, code, r, err)
		}
		if idle := j.Try(nil); idle.Ending == Solved {
			t.Errorf("%s is solved by doing nothing", p.ID)
		}
		if theme, _ := j.themeOf(p.Solution); theme != p.Theme {
			t.Errorf("%s has the theme %q", p.ID, theme)
		}
		ids[p.ID] = true
		kinds[fmt.Sprint(p.Theme, p.Difficulty)]++
		if i < dailyPool {
			_, _ = fmt.Fprintln(digest, p.ID, p.ownID(), code, r.Energy, r.Health, r.Ticks)
		}
	}
	if len(ids) < dailyPool || len(kinds) != len(Themes)*int(Hard) {
		t.Errorf("there are %d puzzles: %v", len(ids), kinds)
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != firstSetDigest {
		t.Errorf("the first set has the digest %s", got)
	}
}

// The tries here are not those that the finder drew.
func TestBuiltinPuzzlesForgiveASlipAndNotAGuess(t *testing.T) {
	t.Parallel()
	stride, tries := 15, 200
	if *thorough {
		stride, tries = 1, 1000
	}
	var sum, most, count float64
	for i := 0; i < len(Builtins()); i += stride {
		j, dice := open(t, Builtins()[i]), sim.NewDice(7, uint32(i))
		rate := j.successRate(tries, anywhere, &dice)
		if rate >= 0.1 || !j.forgives(j.Solution) {
			t.Errorf("%s is solved by %.1f%% of legal tries, or does not forgive", j.ID, 100*rate)
		}
		sum, most, count = sum+rate, max(most, rate), count+1
	}
	t.Logf("of %d legal tries at each of %.0f puzzles, %.1f%% succeed on average and %.1f%% at most", tries, count, 100*sum/count, 100*most)
}

func TestTheDailyPuzzleIsTheSameEverywhereAndEachHasItsTurn(t *testing.T) {
	first := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	if got := Daily(first).number; got != 54 {
		t.Errorf("the first puzzle of 2027 is number %d", got)
	}
	seen := map[*Puzzle]bool{}
	for n := range dailyPool {
		date := first.AddDate(0, 0, n)
		p := Daily(date)
		seen[p] = true
		for _, hours := range []int{-12, 0, 14} {
			zone := time.FixedZone("", hours*3600)
			if Daily(date.In(zone)) != p || Daily(date.Add(day-1).In(zone)) != p || Daily(date.Add(day).In(zone)).Theme == p.Theme {
				t.Fatalf("%v is another day at UTC%+d", date, hours)
			}
		}
	}
	if len(seen) != dailyPool || Daily(time.Time{}) == nil {
		t.Errorf("%d puzzles had a turn", len(seen))
	}
}
