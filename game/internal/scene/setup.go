package scene

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/net/lockstep"
	"bridgehead/sim"
	"bridgehead/sim/bot"
)

var (
	opponents     = []bot.Level{bot.Easy, bot.Normal, bot.Hard, bot.Random}
	opponentNames = []string{"Easy", "Normal", "Hard", "Random plays"}
)

// setup chooses a match against a bot.
type setup struct {
	*App
	terms match.Terms
	level bot.Level
	decks deckPicker
}

func newSetup(a *App) *setup {
	s := &setup{App: a, terms: a.lastTerms(), level: cmp.Or(a.choices.Bot, bot.Level(a.settings.Bot))}
	if !slices.Contains(bot.Levels(), s.level) {
		s.level = bot.Easy
	}
	s.decks.load(a, s.terms.Pack)
	return s
}

func (*setup) close() {}

func (s *setup) frame() {
	r, foot := s.page("Play a bot", 860, 556, s.pop)
	decks := r.Bottom(deckPickerHeight, 14)
	rows := r.Left(400, 30)
	if i := max(0, slices.Index(opponents, s.level)); s.Choice(rows.Top(rowHeight, rowGap), "Opponent", opponentNames, &i) {
		s.level, s.choices.Bot = opponents[i], ""
		s.change(func(p *profile.Settings) { p.Bot = string(opponents[i]) })
	}
	s.pickTerms(&rows, &s.terms, [2]string{"Your level", "Its level"})
	s.describeTerms(r, &s.terms)
	s.decks.frame(s.App, decks, s.terms.Pack, false)
	if s.Primary(foot.Right(240, 0), "Start") {
		s.push(s.battle())
	}
}

// battle starts the chosen match. The bot's deck is one of the ready ones, by the seed.
func (s *setup) battle() *battle {
	seed := rand.Uint32()
	if s.choices.Seed != nil {
		seed, s.choices.Seed = *s.choices.Seed, nil
	}
	ready := s.terms.Pack.Decks
	o := match.Offline{
		Setup: s.terms.Setup(seed, [2]string{s.name(), match.BotName(s.level)}),
		Decks: [2]sim.Deck{s.decks.deck().Cards, ready[seed%uint32(len(ready))].Cards},
	}
	o.Bots[1] = match.NewBot(s.level, &o.Setup, 1)
	b := newLocalBattle(s.App, match.Start(o, 0, lockstep.Countdown, s.Options()))
	b.rematch = func() { s.replace(s.battle()) }
	return b
}

// Play goes straight into a match against a bot.
func (a *App) Play() { a.push(newSetup(a).battle()) }
