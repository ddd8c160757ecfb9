package scene

import (
	"strings"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/net/proof"
)

// withName goes on to something that shows the player to others, after asking for a name if they have never given one.
func withName(u *ui.UI, nav *navigator, prefs *model.Preferences, goOn func()) {
	if !prefs.NeedsName() {
		goOn()
		return
	}
	name := model.SuggestName()
	field := ui.Field{ID: "name", Hint: "Your name", Limit: proof.MaxNameLength}
	u.SelectAll(field.ID, name)
	nav.openDialog(func() {
		r := u.Dialog("What should others call you?", 560, 262)
		buttons := r.Bottom(46, 14)
		u.Paragraph(r.Top(46, 8), "Type a name, or keep this one. It shows in lobbies and replays, and you can change it in Settings.", ui.Body)
		u.Prefer(field.ID)
		_, entered := u.Edit(r.Top(44, 0), field, &name)
		if u.Button(buttons.Column(0, 2, 12), "Cancel") || u.In.Back() {
			nav.closeDialog()
		}
		if strings.TrimSpace(name) == "" {
			u.Disabled(buttons.Column(1, 2, 12), "Continue")
		} else if u.ColouredButton("continue", buttons.Column(1, 2, 12), "Continue", ui.Leaf) || entered {
			prefs.AnswerName(name)
			nav.closeDialog()
			goOn()
		}
	})
}
