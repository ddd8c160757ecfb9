package scene

import (
	"image"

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

// showing is a screen that has a match on it.
type showing interface{ session() *match.Session }

// Moment returns the match on the screen, if there is one.
func (a *App) Moment() match.Moment {
	if s, ok := a.top().(showing); ok && s.session() != nil {
		return s.session().Moment()
	}
	return match.Moment{}
}

// Screenshot returns what has been drawn of this frame, or nil before the first.
func (a *App) Screenshot() image.Image {
	if a.Screen == nil {
		return nil
	}
	shot := image.NewRGBA(a.Screen.Bounds())
	a.Screen.ReadPixels(shot.Pix)
	return shot
}

func (a *App) fileReport() {
	moment, shot := a.Moment(), a.Screenshot()
	if b, ok := a.top().(*battle); ok && b.local != nil && b.tutorial == nil {
		b.local.Pause(true) // so that writing a note does not lose the match
	}
	a.busy.Add(1)
	a.background(func() func() {
		defer a.busy.Done()
		path, err := a.reporter.Save("", moment, "", shot)
		return func() {
			if a.complain(err); path != "" {
				a.offerNote(path, moment)
			}
		}
	})
}

func (a *App) offerNote(path string, moment match.Moment) {
	note := ""
	a.log.Info("report saved")
	a.ask(func() {
		r := a.Dialog("Bug report saved", 720, 310)
		buttons := r.Bottom(46, 14)
		a.Paragraph(r.Top(46, 2), path, ui.Body)
		a.Paragraph(r.Top(42, 4), "A screenshot is beside it. Nothing has been sent anywhere, and it holds no key or address.", ui.Small)
		_, entered := a.Edit(r.Top(40, 0), ui.Field{Hint: "What went wrong? (optional)", Limit: 2000}, &note)
		if a.Button(buttons.Column(0, 3, 12), "Copy the path") {
			a.copy(path, "path")
		}
		if a.Key("done", buttons.Column(2, 3, 12), "Done", ui.Leaf) || entered || a.In.Back() {
			if a.dialog = nil; note != "" {
				_, err := a.reporter.Save(path, moment, note, nil)
				a.complain(err)
			}
		}
	})
}
