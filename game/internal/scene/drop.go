package scene

import (
	"errors"
	"fmt"
	"io/fs"

	"bridgehead/game/internal/disk"
	"bridgehead/game/replay"
)

// Drop opens a replay or a report that was dropped on the window.
func (a *App) Drop(files fs.FS) {
	if _, connected := a.top().(*online); connected || a.inMatch() {
		a.toast("Leave the match first, and then drop the file again.", true)
		return
	}
	doc, err := readDropped(files)
	if err != nil {
		err = fmt.Errorf("the dropped file cannot be opened: %w", err)
	}
	a.open(doc, err)
}

func readDropped(files fs.FS) (replay.Document, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil || len(entries) == 0 {
		return replay.Document{}, errors.New("it cannot be read")
	}
	f, err := files.Open(entries[0].Name())
	if err != nil {
		return replay.Document{}, disk.Cause(err)
	}
	defer func() { _ = f.Close() }()
	data, err := disk.ReadAll(f, replay.MaxSize)
	if err != nil {
		return replay.Document{}, disk.Cause(err)
	}
	return replay.Decode(data)
}
