package scene

import (
	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/replay"
)

// copyText puts text on the clipboard, and tells the player what it was.
func copyText(u *ui.UI, toasts *model.Toasts, text, what string) {
	if u.Copy(text) {
		toasts.Info("The " + what + " is on the clipboard.")
	}
}

// copyReplay puts a match's share code on the clipboard.
func copyReplay(u *ui.UI, toasts *model.Toasts, r *replay.Replay) {
	code, err := r.Code()
	if err != nil {
		toasts.Error(err)
		return
	}
	copyText(u, toasts, code, "match's code")
}
