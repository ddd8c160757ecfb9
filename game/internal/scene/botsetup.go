package scene

import (
	"slices"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/view"
	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/bot"
)

// botSetup is the screen that chooses a match against a bot.
type botSetup struct {
	*view.Painter
	pages      *pages
	prefs      *model.Preferences
	deckPicker *deckPicker
	start      func(match.Terms, bot.Level, sim.Deck)

	terms match.Terms
	level bot.Level
}

func (*botSetup) close() {}

func (s *botSetup) frame() {
	r, foot := s.pages.page("Play a bot", 860, 556)
	decks := r.Bottom(deckPickerHeight, 14)
	rows := r.Left(400, 30)
	opponent := max(0, slices.Index(model.Opponents, s.level))
	if s.Choice(rows.Top(rowHeight, rowGap), "Opponent", model.OpponentNames, &opponent) {
		s.level = model.Opponents[opponent]
		s.prefs.SetBot(s.level)
	}
	pickTerms(s.UI, s.prefs, rows, &s.terms, [2]string{"Your level", "Its level"})
	describeTerms(s.Painter, r, &s.terms)
	deck := s.deckPicker.frame(decks, s.terms.Pack, false)
	if s.Primary(foot.Right(240, 0), "Start") {
		s.start(s.terms, s.level, deck)
	}
}
