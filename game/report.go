package game

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"bridgehead/game/internal/disk"
	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/game/replay"
)

// logLines is how much of the log a report holds.
const logLines = 200

// reporter keeps the recent log and writes bug reports. It sends nothing anywhere.
type reporter struct {
	home   profile.Home
	build  string
	stderr io.Writer
	echo   bool // the log goes to stderr too
	log    *slog.Logger

	mu    sync.Mutex
	lines []string
}

func newReporter(o Options, stderr io.Writer) *reporter {
	r := &reporter{home: o.Home, build: o.Build, stderr: stderr, echo: o.Verbose}
	r.log = slog.New(slog.NewTextHandler(r, nil))
	return r
}

// Headless returns the options of a session with no window, which still saves a report if it panics.
func Headless(o Options, stderr io.Writer) match.Options {
	r := newReporter(o, stderr)
	return match.Options{Home: &o.Home, Record: o.Record, Headless: true, Log: r.log, Panic: r.Panic}
}

// Write takes one line of the log.
func (r *reporter) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines = append(r.lines[max(0, len(r.lines)+1-logLines):], strings.TrimSpace(string(line)))
	if r.echo {
		return r.stderr.Write(line)
	}
	return len(line), nil
}

// Save implements scene.Reporter. If only the screenshot fails, it returns the path too.
func (r *reporter) Save(path string, m match.Moment, note string, shot image.Image) (string, error) {
	r.mu.Lock()
	report := replay.Report{
		Build: r.build, Platform: fmt.Sprintf("%s/%s, %s", runtime.GOOS, runtime.GOARCH, runtime.Version()),
		Note: note, Log: append([]string{}, r.lines...),
	}
	r.mu.Unlock()
	if m.Replay != nil {
		report.Tick, report.Hash = &m.Tick, &m.Hash
	}
	path = cmp.Or(path, r.home.ReportPath(time.Now())+".json")
	if err := disk.Write(path, report.Encode(m.Replay), 0o644); err != nil {
		return "", fmt.Errorf("the bug report was not saved: %w", err)
	}
	if shot == nil {
		return path, nil
	}
	var picture bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, shot)
	return path, cmp.Or(err, disk.Write(strings.TrimSuffix(path, ".json")+".png", picture.Bytes(), 0o644))
}

// Panic implements scene.Reporter.
func (r *reporter) Panic(m match.Moment) { r.crash(m, nil) }

// folders matches the part of a source path that could name the player.
var folders = regexp.MustCompile(`(?m)^\t.*[/\\]`)

func (r *reporter) crash(m match.Moment, shot image.Image) {
	stack := folders.ReplaceAllString(string(debug.Stack()), " ")
	for line := range strings.Lines(stack) {
		_, _ = r.Write([]byte(line))
	}
	text := "Bridgehead has hit a bug and must stop."
	if path, _ := r.Save("", m, "The game panicked. The end of the log is the stack.", shot); path != "" {
		text += " A report is saved in " + path + "; nothing has been sent anywhere."
	}
	_, _ = fmt.Fprintln(r.stderr, text)
}
