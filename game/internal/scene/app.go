package scene

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/render/sound"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// Choices is what the command line has settled. Whatever it leaves empty comes from the settings.
type Choices struct {
	Pack       *pack.Pack
	Map        *pack.Map
	Mode, Deck string
	Name       string
	Bot        bot.Level
	Levels     [2]int32
	Seed       *uint32 // of the first match against a bot
	Record     string  // the file for the first match's replay
}

// screen is one scene on the stack.
type screen interface {
	frame()
	// close frees what it holds, when it leaves the stack.
	close()
}

// App is the stack of screens and all that they share.
type App struct {
	*ui.UI
	home     profile.Home
	choices  Choices
	settings profile.Settings
	sound    *sound.Player
	log      *slog.Logger
	reporter Reporter

	stack    []screen
	dialog   func() // over the top screen
	backdrop *backdrop
	toasts   []toast
	inbox    chan func()    // results of background work
	busy     sync.WaitGroup // sessions that are closing, and files being written
	saves    chan func(*profile.Settings)
	later    func() // run once this frame has been drawn
	quit     bool
	shooting bool // this frame is the screenshot of a bug report
}

// NewApp returns the game at its title screen.
func NewApp(home profile.Home, choices Choices, player *sound.Player, log *slog.Logger, reporter Reporter) *App {
	a := &App{
		UI: ui.New(), home: home, choices: choices, sound: player, log: log, reporter: reporter,
		inbox: make(chan func(), 16), saves: make(chan func(*profile.Settings), 256),
	}
	a.OnPress, a.OnTrouble = func() { player.Play(sound.Click) }, a.complain
	var err error
	a.settings, err = home.Settings()
	a.complain(err)
	a.apply()
	a.busy.Go(a.keepSettings)
	a.push(newTitle(a))
	return a
}

// Frame draws the top screen and whatever is over it.
func (a *App) Frame(screen *ebiten.Image) {
	a.Begin(screen, a.settings.Scale)
	for len(a.inbox) > 0 {
		(<-a.inbox)()
	}
	a.shooting = a.In.Take(ebiten.KeyF8)
	a.Redact = a.shooting
	if full := !a.settings.FullScreen; a.In.Take(ebiten.KeyF11) {
		a.change(func(s *profile.Settings) { s.FullScreen = full })
	}
	dialog := a.dialog
	a.Under(dialog != nil, a.top().frame)
	if dialog != nil {
		dialog()
	}
	if a.shooting {
		a.fileReport()
	}
	a.drawToasts()
	a.End()
	if later := a.later; later != nil {
		a.later = nil
		later()
	}
}

func (a *App) top() screen { return a.stack[len(a.stack)-1] }

func (a *App) push(s screen) {
	a.log.Info("screen opened", "screen", fmt.Sprintf("%T", s))
	a.stack, a.dialog = append(a.stack, s), nil
	a.Focus("")
}

func (a *App) pop() {
	a.top().close()
	a.stack, a.dialog = slices.Delete(a.stack, len(a.stack)-1, len(a.stack)), nil
	a.sound.SetUrgent(false)
	a.Focus("")
}

func (a *App) replace(s screen) {
	a.pop()
	a.push(s)
}

// background does slow work off the window's goroutine, and then runs what it returns on it.
func (a *App) background(work func() func()) {
	go func() { a.inbox <- work() }()
}

// Options returns the options of a new session that is recorded.
func (a *App) Options() match.Options {
	opts := a.unrecorded()
	opts.Home, opts.Record, a.choices.Record = &a.home, a.choices.Record, ""
	return opts
}

func (a *App) unrecorded() match.Options { return match.Options{Log: a.log, Panic: a.reporter.Panic} }

// retire closes a session, resigning if need be, without making the window wait.
func (a *App) retire(s *match.Session) {
	a.busy.Go(func() {
		s.Quit()
		<-s.Done()
	})
}

// stake is a screen whose match would be lost by leaving.
type stake interface{ atStake() bool }

func (a *App) inMatch() bool {
	return slices.ContainsFunc(a.stack, func(s screen) bool {
		m, ok := s.(stake)
		return ok && m.atStake()
	})
}

// AskToClose is the answer to the window's close button.
func (a *App) AskToClose() {
	if !a.inMatch() {
		a.quit = true
		return
	}
	a.confirm("Quit the game?", "You are in a match. Quitting now resigns it.", "Resign and quit", func() { a.quit = true })
}

// Quitting reports whether the player has asked to leave the game.
func (a *App) Quitting() bool { return a.quit }

// Close leaves every screen, and waits for matches to be resigned and files written.
func (a *App) Close() {
	for len(a.stack) > 0 {
		a.pop()
	}
	a.dropBackdrop()
	close(a.saves)
	a.busy.Wait()
}
