package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"
	"unicode"

	"bridgehead/game/profile"
)

// app is one run of the command line.
type app struct {
	ctx            context.Context // ends at Ctrl-C
	stdin          io.Reader
	stdout, stderr io.Writer
	homeFlag       string
	json, verbose  bool
	invite         string     // the last one printed
	reading        sync.Once  // the start of reading stdin
	mu             sync.Mutex // over the two writers
}

func (a *app) home() (profile.Home, error) { return profile.Locate(a.homeFlag) }

// write prints lines with nothing in them that could steer a terminal. A reader
// that has gone away is no reason to stop a match, so errors are dropped.
func (a *app) write(w io.Writer, text string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, _ = fmt.Fprintln(w, strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return '?'
		}
		return r
	}, text))
}

// say prints text for people.
func (a *app) say(text string) {
	if a.json {
		a.warn(text)
	} else {
		a.write(a.stdout, text)
	}
}

func (a *app) warn(text string) { a.write(a.stderr, text) }

// line is an object of the JSON output.
type line interface{ jsonLine() }

// asLine is embedded in each type of line.
type asLine struct{}

func (asLine) jsonLine() {}

// emit prints a line for scripts, if they have asked.
func (a *app) emit(l line) {
	if a.json {
		a.mu.Lock()
		defer a.mu.Unlock()
		_ = json.NewEncoder(a.stdout).Encode(l) // as in write
	}
}

// table prints rows in columns, unless the output is for scripts.
func (a *app) table(rows [][]string) {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a Builder takes everything
	}
	if w.Flush() == nil && !a.json {
		a.say(strings.TrimSuffix(text.String(), "\n"))
	}
}
