package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/game/replay"
	"bridgehead/sim"
)

// briefMatch returns the opening of a rush match, which is enough for a mistake and quick to analyse.
func briefMatch(t *testing.T) *replay.Replay {
	references, err := replay.References()
	must(t, err)
	return references[2].Until(12*sim.TicksPerSecond, replay.InProgress)
}

func TestAnalyseGivesMistakesAndThenChances(t *testing.T) {
	t.Parallel()
	r := briefMatch(t)
	code, err := r.Code()
	must(t, err)
	out, said, status := runHere(t, "analyse", "--json", "look", "at", code)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if status != 0 || len(lines) < 2 {
		t.Fatalf("status %d, %s and %s", status, out, said)
	}
	for _, text := range lines[:len(lines)-1] {
		var m mistakeLine
		must(t, json.Unmarshal([]byte(text), &m))
		if m.Event != "mistake" || m.Loss <= 0 || !strings.Contains(said, m.Why) || m.Better.Card == "" && m.Better.Wait == 0 {
			t.Errorf("a mistake is %s", text)
		}
		if p := m.Played; p.Card != "" && !strings.Contains(string(r.Encode()), jsonOf(t, []int32{int32(m.Tick), int32(m.Seat), *p.Slot, p.X, p.Y})) {
			t.Errorf("the replay has no such play as %s", text)
		}
	}
	var chances chancesLine
	must(t, json.Unmarshal([]byte(lines[len(lines)-1]), &chances))
	if chances.Event != "chances" || chances.Every != 20 || len(chances.Seat0) != 13 || chances.Seat0[0] != 0.5 {
		t.Errorf("the last line is %+v", chances)
	}
}

func jsonOf(t *testing.T, numbers []int32) string {
	data, err := json.Marshal(numbers)
	must(t, err)
	return string(data)
}

func TestAnalyseTakesAMatchWithNoPlaysAndRefusesAFalseOne(t *testing.T) {
	t.Parallel()
	r, path := briefMatch(t), filepath.Join(t.TempDir(), "match.json")
	out, _, status := runHere(t, "analyse", write(t, path, string(r.Until(0, replay.InProgress).Encode())))
	if status != 0 || strings.Count(out, "None was clear.") != 2 || !strings.Contains(out, "50%") {
		t.Errorf("no plays give status %d and %s", status, out)
	}
	r.Inputs[0].Y++
	if out, _, status = runHere(t, "analyse", write(t, path, string(r.Encode()))); status != 1 || !strings.HasPrefix(out, "Invalid") || strings.Contains(out, "mistakes") {
		t.Errorf("a false file gives status %d and %s", status, out)
	}
}

func TestAnalyseStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	p := newMachine(t).start("analyse", "../../game/replay/reference/rules1-pack1-4-horde.json")
	eventually(t, "the analysis began", func() bool { return strings.Contains(p.stderr.String(), "(tick ") })
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err)
	}
	if e := p.last(2); e.Event != "" || !strings.HasSuffix(p.stderr.String(), "Interrupted before the end.\n") {
		t.Errorf("it printed %+v and %s", e, &p.stderr)
	}
}
