package scene

import (
	"cmp"
	"slices"

	"bridgehead/game/internal/ui"
	"bridgehead/game/profile"
	"bridgehead/sim/pack"
)

// deckPicker chooses among the saved decks and a pack's ready ones.
type deckPicker struct {
	pack   *pack.Pack
	decks  []pack.Deck
	chosen int
	stale  bool
}

// load reads the decks for a pack, and picks the one last chosen.
func (d *deckPicker) load(a *App, p *pack.Pack) {
	saved, err := a.home.Decks(p)
	a.complain(err)
	d.pack, d.decks, d.stale = p, slices.Concat(saved, p.Decks), false
	deck, err := p.Deck(cmp.Or(a.choices.Deck, a.settings.Deck), saved...)
	if err != nil {
		if a.choices.Deck != "" {
			a.complain(err)
		}
		deck, _ = p.Deck("")
	}
	if d.chosen = slices.Index(d.decks, deck); d.chosen < 0 {
		d.decks, d.chosen = append(d.decks, deck), len(d.decks)
	}
}

func (d *deckPicker) deck() pack.Deck { return d.decks[d.chosen] }

func (d *deckPicker) names() (names []string) {
	for _, deck := range d.decks {
		names = append(names, deck.Name)
	}
	return names
}

// remember makes a deck the one that is offered first from now on.
func (a *App) remember(deck pack.Deck) {
	a.choices.Deck = ""
	a.change(func(s *profile.Settings) { s.Deck = deck.ID })
}

// deckPickerHeight is the room that frame needs.
const deckPickerHeight = 150

// frame draws the choice and the chosen deck's cards. A locked picker only shows them.
func (d *deckPicker) frame(a *App, r ui.Rect, p *pack.Pack, locked bool) {
	if d.pack != p || d.stale {
		d.load(a, p)
	}
	row := r.Top(rowHeight, 14)
	choice := row.Left(400, 10)
	if locked {
		a.Reading(choice, "Deck", d.deck().Name)
	} else {
		if a.Choice(choice, "Deck", d.names(), &d.chosen) {
			a.remember(d.deck())
		}
		if a.Button(row.Left(80, 14), "Edit") {
			d.stale = true
			a.push(newBuilder(a, p))
		}
	}
	a.Paragraph(row, d.deck().About, ui.Small)
	a.deckStrip(r.Top(98, 0), p, d.deck().Cards)
}
