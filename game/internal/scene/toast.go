package scene

import (
	"slices"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
)

// toast is a passing message.
type toast struct {
	text  string
	bad   bool
	until time.Time
}

func (a *App) toast(text string, bad bool) {
	a.toasts = slices.DeleteFunc(a.toasts, func(t toast) bool { return t.text == text || !t.bad })
	reading := 2*time.Second + time.Duration(len(text))*55*time.Millisecond
	a.toasts = append(a.toasts[max(0, len(a.toasts)-2):], toast{text, bad, time.Now().Add(reading)})
}

// complain shows an error, if there is one.
func (a *App) complain(err error) {
	if err != nil {
		a.toast(match.Sentence(err), true)
	}
}

func (a *App) copy(text, what string) {
	if a.Copy(text) {
		a.toast("The "+what+" is on the clipboard.", false)
	}
}

func (a *App) drawToasts() {
	a.toasts = slices.DeleteFunc(a.toasts, func(t toast) bool { return a.Now.After(t.until) })
	y := 8.0
	if s, ok := a.top().(showing); ok && s.session() != nil {
		y += topBar
	}
	for _, t := range a.toasts {
		w := min(a.Width(t.text, ui.Body)+8, 760)
		h := float64(len(a.Wrap(t.text, w, ui.Body)))*ui.Body.LineHeight() + 20
		r := ui.Rect{X: (a.Canvas.W - w - 64) / 2, Y: y, W: w + 64, H: h}
		a.Box(r, 10, either(t.bad, ui.Berry, ui.Leaf))
		if r = r.Inset(10); t.bad {
			a.icon(r.Left(24, 8).Centred(24, 24), "warning")
		}
		a.Paragraph(r, t.text, ui.Body.Centre())
		y += h + 6
	}
}
