package runner

import (
	"time"

	"bridgehead/game/internal/filewriter"
	"bridgehead/game/internal/journal"
	"bridgehead/net/lockstep"
)

// WriteAhead keeps the journal of one end of the protocol, match after match,
// and the [Gate] that waits for it.
type WriteAhead struct {
	Gate
	// NewStore names the journal of a match that is starting. If it is nil, none is kept.
	NewStore func() journal.Store
	// Wake is called, from another goroutine, when the gate may have opened.
	Wake func()

	writer *journal.Writer // nil while there is nothing to rejoin
	syncs  int             // as the protocol counted them when Keep last looked
}

// Use goes on with a journal that is already there.
func (w *WriteAhead) Use(store journal.Store) {
	w.writer = journal.NewWriter(store, w.Wake)
	w.Gate = NewGate(w.writer)
}

// Keep is called after each Flush of the protocol, and before its packets are put
// through the gate. If the protocol has signed something new, it saves the journal
// and has the gate wait for that. If not, it saves it only if that is due, and
// nothing waits. The entry to save is made from the protocol's state.
func (w *WriteAhead) Keep(protocol *lockstep.Peer, due bool, entry func(lockstep.Journal) journal.Entry) {
	signed := protocol.MustSync() != w.syncs
	w.syncs = protocol.MustSync()
	if w.NewStore == nil || !signed && !due {
		return
	}
	state, rejoinable := protocol.Journal()
	switch {
	case !rejoinable && signed && w.writer != nil:
		w.Require(w.writer.Discard())
	case !rejoinable:
	case w.writer == nil:
		w.Use(w.NewStore())
		w.Require(w.writer.Save(entry(state)))
	case signed:
		w.Require(w.writer.Save(entry(state)))
	default:
		w.writer.Save(entry(state))
	}
}

// lastWordsTime is how long a match that is over waits for its journal to let its last packets go.
const lastWordsTime = 5 * time.Second

// Drained reports whether the gate holds nothing, or has held it for longer than a match that is over should wait.
func (w *WriteAhead) Drained(now time.Time) bool { return w.Open() || w.Waited(now) > lastWordsTime }

// TakeNotices returns what the player should be told of the journal since the last call.
func (w *WriteAhead) TakeNotices() []string {
	if w.writer == nil {
		return nil
	}
	return w.writer.TakeNotices()
}

// Remove drops whatever the gate still holds, and removes the journal once the
// files that are queued, such as the match's replay, have been written.
func (w *WriteAhead) Remove(files *filewriter.Writer) { w.end(files, (*journal.Writer).Close) }

// Leave is like Remove, but leaves the journal for another process.
func (w *WriteAhead) Leave(files *filewriter.Writer) { w.end(files, (*journal.Writer).Leave) }

func (w *WriteAhead) end(files *filewriter.Writer, finish func(*journal.Writer)) {
	if writer := w.writer; writer != nil {
		files.Detach(func() { finish(writer) }) // it may wait for a save that hangs
	}
	w.writer, w.Gate = nil, Gate{}
}
