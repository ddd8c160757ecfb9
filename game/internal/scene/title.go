package scene

import (
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/profile"
)

const rejoinLabel = "Rejoin your match, while they still wait"

type title struct {
	*App
	canRejoin bool
	checked   time.Time
}

func newTitle(a *App) *title { return &title{App: a} }

func (*title) close() {}

func (t *title) frame() {
	if t.Now.Sub(t.checked) > 2*time.Second {
		t.canRejoin, t.checked = match.CanRejoin(t.home), t.Now
	}
	t.drawBackdrop()
	centre := t.Canvas.W / 2
	t.Text(ui.Point{X: centre, Y: 74}.Around(900, 110), "Bridgehead", ui.Heading.Centre().Sized(92).Outlined())
	t.tip(ui.Point{X: centre, Y: 144}, "Two warbands. One river. No server.")

	r := t.Panel(ui.Point{X: centre, Y: t.Canvas.H - 92}.Around(900, 156))
	first, second := r.Top(58, 10), r.Top(40, 0)
	if t.canRejoin && t.Primary(ui.Point{X: centre, Y: t.Canvas.H - 206}.Around(460, 60), rejoinLabel) {
		t.canRejoin = false
		t.OpenPeer(match.Rejoin(t.player(), t.Options()))
	}
	if t.Primary(first.Column(0, 3, 10), "Play a bot") {
		t.push(newSetup(t.App))
	}
	if t.Button(first.Column(1, 3, 10), "Host a match") {
		t.host()
	}
	if t.Button(first.Column(2, 3, 10), "Join a friend") {
		t.push(newJoin(t.App))
	}
	for i, item := range []struct {
		label string
		open  func()
	}{
		{"Tutorial", t.startTutorial},
		{"Decks", func() { t.push(newBuilder(t.App, t.choices.Pack)) }},
		{"Replays", func() { t.push(newBrowser(t.App)) }},
		{"Sandbox", t.startSandbox},
		{"Settings", func() { t.push(&settings{App: t.App}) }},
		{"Quit", t.AskToClose},
	} {
		if t.Button(second.Column(i, 6, 10), item.label) {
			item.open()
		}
	}
	if t.canRejoin {
		t.Prefer(rejoinLabel)
	}
	if !t.settings.TutorialOffered && !t.canRejoin && t.dialog == nil && t.top() == screen(t) {
		t.ask(t.welcome)
	}
}

func (t *title) welcome() {
	r := t.Dialog("Welcome to the river", 560, 226)
	buttons := r.Bottom(50, 8)
	t.Paragraph(r, "Drop woodland fighters on your bank, and bring down the towers on the other. The tutorial teaches it in about three minutes.", ui.Body)
	learn := t.Primary(buttons.Column(0, 2, 12), "Play the tutorial")
	if learn || t.Button(buttons.Column(1, 2, 12), "Skip") || t.In.Back() {
		t.change(func(s *profile.Settings) { s.TutorialOffered = true })
		if t.ask(nil); learn {
			t.startTutorial()
		}
	}
}
