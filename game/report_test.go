package game

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
)

func TestAPanicLeavesAReportThatVerifiesAndNamesNoFolder(t *testing.T) {
	var told strings.Builder
	home := profile.Home{Dir: t.TempDir()}
	r := newReporter(Options{Home: home, Build: "test"}, &told)
	for i := range 2 * logLines {
		r.log.Info("line", "n", i)
	}
	references, _ := replay.References()
	cut := references[0].Until(333, replay.InProgress)
	r.crash(match.Moment{Replay: cut, Tick: 333, Hash: cut.Verify().Hash}, image.NewRGBA(image.Rect(0, 0, 4, 4)))

	files, _ := filepath.Glob(filepath.Join(home.Dir, "reports", "*"))
	if len(files) != 2 || !strings.Contains(told.String(), files[0]) {
		t.Fatalf("saved %v, and said %q", files, told.String())
	}
	doc, err := replay.Open(files[0])
	if err != nil {
		t.Fatal(err)
	}
	here, _ := os.Getwd()
	log := strings.Join(doc.Report.Log, "\n")
	if doc.Verify().Outcome != replay.Unfinished || len(doc.Report.Log) != logLines || !strings.Contains(log, "report_test.go") || strings.Contains(log, here) {
		t.Errorf("the report verifies as %+v, with the log\n%s", doc.Verify(), log)
	}
}
