package ui

import (
	"errors"

	"github.com/atotto/clipboard"
)

var errNoClipboard = errors.New("copying and pasting need xclip, xsel or wl-clipboard; install one of them and start the game again")

// Copy puts text on the clipboard, and reports whether it could.
func (u *UI) Copy(text string) bool {
	if clipboard.Unsupported {
		u.OnTrouble(errNoClipboard)
		return false
	}
	if err := clipboard.WriteAll(text); err != nil {
		u.OnTrouble(errors.New("the system's clipboard would not take the text"))
		return false
	}
	return true
}

// Paste returns the text on the clipboard.
func (u *UI) Paste() string {
	if clipboard.Unsupported {
		u.OnTrouble(errNoClipboard)
	}
	text, _ := clipboard.ReadAll() // an empty clipboard is an error too
	return text
}
