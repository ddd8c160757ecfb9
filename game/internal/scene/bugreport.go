package scene

import (
	"image"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
)

// Reporter saves bug reports.
type Reporter interface {
	// Save writes a report, or writes it again with a note if it is given the
	// path that it returned before. The screenshot may be nil.
	Save(path string, m match.Moment, note string, shot image.Image) (string, error)
	// Panic saves the report of a panic that is under way.
	Panic(match.Moment)
}

// bugReports is what F8 does, on any screen.
type bugReports struct {
	*ui.UI
	nav      *navigator
	tasks    *model.Tasks
	toasts   *model.Toasts
	reporter Reporter
}

// file saves a report in the background, and then offers to add a note to it.
func (b *bugReports) file(moment match.Moment, shot image.Image) {
	if top, ok := b.nav.top().(*battle); ok && top.pausable() {
		top.local.Pause(true) // so that writing a note does not lose the match
	}
	b.tasks.GoCritical(func() func() {
		path, err := b.reporter.Save("", moment, "", shot)
		return func() {
			b.toasts.Error(err)
			if path != "" {
				b.offerNote(path, moment)
			}
		}
	})
}

func (b *bugReports) offerNote(path string, moment match.Moment) {
	note := ""
	b.nav.openDialog(func() {
		r := b.Dialog("Bug report saved", 720, 310)
		buttons := r.Bottom(46, 14)
		b.Paragraph(r.Top(46, 2), path, ui.Body)
		b.Paragraph(r.Top(42, 4), "A screenshot is beside it. Nothing has been sent anywhere, and it holds no key or address.", ui.Small)
		_, entered := b.Edit(r.Top(40, 0), ui.Field{ID: "note", Hint: "What went wrong? (optional)", Limit: 2000}, &note)
		if b.Button(buttons.Column(0, 3, 12), "Copy the path") {
			copyText(b.UI, b.toasts, path, "path")
		}
		if b.ColouredButton("done", buttons.Column(2, 3, 12), "Done", ui.Leaf) || entered || b.In.Back() {
			b.nav.closeDialog()
			if note != "" {
				_, err := b.reporter.Save(path, moment, note, nil)
				b.toasts.Error(err)
			}
		}
	})
}
