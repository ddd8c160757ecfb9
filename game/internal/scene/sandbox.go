package scene

import (
	"math/rand/v2"

	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

func (a *App) startSandbox() {
	s := newSetup(a)
	var err error
	if s.terms.Mode, err = s.terms.Pack.Mode(sandboxMode); err != nil {
		s.terms.Pack = pack.Standard()
		s.terms.Mode, _ = s.terms.Pack.Mode(sandboxMode)
		s.decks.load(a, s.terms.Pack)
	}
	a.push(&sandboxSetup{s, s.decks})
}

// sandboxSetup chooses both decks of a sandbox.
type sandboxSetup struct {
	*setup
	other deckPicker
}

func (s *sandboxSetup) frame() {
	r, foot := s.page("Sandbox: free energy, and both sides are yours", 860, 490, s.pop)
	s.decks.frame(s.App, r.Top(deckPickerHeight, 24), s.terms.Pack, false)
	s.Choice(r.Top(rowHeight, 14).Column(0, 2, 12), "Other side", s.other.names(), &s.other.chosen)
	s.deckStrip(r.Top(98, 0), s.terms.Pack, s.other.deck().Cards)
	if s.Primary(foot.Right(240, 0), "Start") {
		s.push(s.battle())
	}
}

func (s *sandboxSetup) battle() *battle {
	o := match.Offline{
		Setup: s.terms.Setup(rand.Uint32(), [2]string{"First side", "Second side"}),
		Decks: [2]sim.Deck{s.decks.deck().Cards, s.other.deck().Cards},
	}
	b := newLocalBattle(s.App, match.Start(o, 0, 0, s.unrecorded()))
	b.sandbox, b.rematch = true, func() { s.replace(s.battle()) }
	return b
}
