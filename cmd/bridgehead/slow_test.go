package main

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/game/replay"
	"bridgehead/sim/pack"
)

// slowReplay takes minutes to simulate. Its pack fills the arena with bodies that all strike each other on every tick.
const slowReplay = "testdata/slow-replay.json"

func TestLongWorkShowsProgressAndStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	for _, call := range []string{"verify", "watch --headless", "share", "diagnose"} {
		t.Run(call, func(t *testing.T) {
			t.Parallel()
			p := newMachine(t).start(append(strings.Fields(call), slowReplay)...)
			eventually(t, "progress showed", func() bool { return strings.Contains(p.stderr.String(), "Simulating") })
			if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
				t.Skip(err)
			}
			if e := p.last(2); e.Event != "" || !strings.HasSuffix(p.stderr.String(), "Interrupted before the end.\n") {
				t.Errorf("it printed %+v and %s", e, &p.stderr)
			}
		})
	}
}

func TestCheckWarnsOfAPackThatWouldCrawl(t *testing.T) {
	t.Parallel()
	doc, err := replay.Open(slowReplay)
	must(t, err)
	crush := doc.Replay.Pack.Text
	few := strings.NewReplacer("copies = 20", "copies = 1", "count = 50", "count = 1", "refill = 0.05", "refill = 60").Replace(crush)
	summoned := strings.Replace(few, "[units.keep]\n", "[units.keep]\nspawner = { unit = 'a', count = 20, period = 1 }\n", 1)
	for name, c := range map[string]struct {
		text string
		slow bool
	}{
		"crowds with wide blows": {crush, true},
		"few such bodies":        {few, false},
		"summoned ones":          {summoned, true},
		"the standard pack":      {pack.Standard().Text, false},
	} {
		out, said, status := runHere(t, "check", "--json", write(t, filepath.Join(t.TempDir(), "pack.toml"), c.text))
		if status != 0 || strings.Contains(out, `"warnings":[]`) == c.slow || strings.Contains(said, `the troop "a"`) != c.slow {
			t.Errorf("%s gave status %d, %s and %s", name, status, out, said)
		}
	}
}

func TestAMatchGoesOnWhenItsOutputIsClosed(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	self, _ := os.Executable()
	host := m.command(self, "host", "--json", "--headless", "--listen", "127.0.0.1:0", "--speed", "100", "--mode", "rush")
	reader, writer, err := os.Pipe()
	must(t, err)
	host.Stdout, host.Stderr = writer, writer
	wait := m.daemon(host)
	must(t, writer.Close())
	first, err := bufio.NewReader(reader).ReadString('\n')
	must(t, err)
	must(t, reader.Close())
	agree(t, newMachine(t).start("join", "--headless", first))
	must(t, wait())
}
