package main

import (
	"bufio"
	"io"
	"strings"
	"time"
)

// pastePause is the silence that ends a paste. The lines of one come all at once.
const pastePause = 200 * time.Millisecond

// maxPaste is more than any paste with a reply code in it. Input that never pauses is cut there.
const maxPaste = 64 << 10

// readCodes starts passing pasted codes on, unless it has started already. A command
// calls it only when it needs one, since a shell stops a background job that reads.
func (a *app) readCodes(take func(text string)) {
	a.reading.Do(func() { go readPastes(a.stdin, take) })
}

// readPastes passes on each text that is pasted, with all its lines together, until the input ends.
func readPastes(input io.Reader, take func(text string)) {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(input); scanner.Scan(); {
			lines <- scanner.Text() + "\n"
		}
	}()
	for first := range lines {
		if text := restOfPaste(first, lines); strings.TrimSpace(text) != "" {
			take(text)
		}
	}
}

func restOfPaste(text string, lines <-chan string) string {
	for len(text) < maxPaste {
		select {
		case line, open := <-lines:
			if !open {
				return text
			}
			text += line
		case <-time.After(pastePause):
			return text
		}
	}
	return text
}
