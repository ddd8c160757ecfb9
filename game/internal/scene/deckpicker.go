package scene

import (
	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/internal/view"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// deckPickerHeight is the room that a deckPicker needs.
const deckPickerHeight = 150

// deckPicker is the part of a screen that chooses among the saved decks and a pack's ready ones.
type deckPicker struct {
	*view.Painter
	decks *model.Decks
	edit  func(*pack.Pack)

	list   model.DeckList
	edited bool // the list must be read again
}

// frame draws the choice and returns the chosen deck. A locked picker only shows it.
func (d *deckPicker) frame(r ui.Rect, p *pack.Pack, locked bool) sim.Deck {
	if d.list.Pack != p || d.edited {
		d.list, d.edited = d.decks.List(p), false
	}
	row := r.Top(rowHeight, 14)
	choice := row.Left(400, 10)
	if locked {
		d.ReadOnly(choice, "Deck", d.list.Deck().Name)
	} else {
		if d.Choice(choice, "Deck", d.list.Names(), &d.list.Chosen) {
			d.decks.Use(d.list.Deck())
		}
		if d.Button(row.Left(80, 14), "Edit") {
			d.edited = true
			d.edit(p)
		}
	}
	deck := d.list.Deck()
	d.Paragraph(row, deck.About, ui.Small)
	d.DeckStrip(r.Top(98, 0), p, deck.Cards)
	return deck.Cards
}
