package game

import (
	"encoding/json"
	"net"
	"os"
	"testing"

	"bridgehead/game/internal/ui"
)

// inspector lets the window tests see what is on the screen, so that they can
// find controls by name. It takes no input for the game: the tests use a real
// mouse and keyboard. It exists only in a test binary, and speaks only to the
// test's own socket, never to the log.
//
// The test sends a byte n, and is answered by the [ui.Outline] of the n-th frame from then, in JSON.
type inspector struct {
	asked   chan int
	answers *json.Encoder
	due     int // frames until the answer, or 0
}

func inspectorForTests() *inspector {
	if !testing.Testing() {
		return nil
	}
	test, err := net.Dial("unix", os.Getenv("BRIDGEHEAD_TEST_INSPECTOR"))
	if err != nil {
		return nil
	}
	i := &inspector{asked: make(chan int), answers: json.NewEncoder(test)}
	go func() {
		var frames [1]byte
		for {
			if _, err := test.Read(frames[:]); err != nil {
				return
			}
			i.asked <- int(frames[0])
		}
	}()
	return i
}

// watch runs a frame, and reports on it if an answer is due.
func (i *inspector) watch(u *ui.UI, frame func()) {
	if i == nil || !i.answerDue() {
		frame()
		return
	}
	var outline ui.Outline
	u.Record(&outline)
	frame()
	u.Record(nil)
	_ = i.answers.Encode(outline) // the test may be over
}

// answerDue counts a frame.
func (i *inspector) answerDue() bool {
	select {
	case frames := <-i.asked:
		i.due = frames
	default:
	}
	if i.due == 0 {
		return false
	}
	i.due--
	return i.due == 0
}
