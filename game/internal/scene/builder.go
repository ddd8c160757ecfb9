package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bridgehead/game/internal/ui"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

type filter struct {
	name  string
	keeps func(k *sim.Kind) bool
}

var filters = []filter{
	{"All cards", func(*sim.Kind) bool { return true }},
	{"Troops", func(k *sim.Kind) bool { return k.Class == sim.Troop }},
	{"Buildings", func(k *sim.Kind) bool { return k.Class == sim.Building }},
	{"Spells", func(k *sim.Kind) bool { return k.Class == sim.Spell }},
	{"Hits air", func(k *sim.Kind) bool {
		return k.Attack.Hits&sim.Air != 0 || k.Burst.Hits&sim.Air != 0 && k.Burst.Damage > 0
	}},
	{"Splash", func(k *sim.Kind) bool { return k.Attack.Radius > 0 || k.Class == sim.Spell && k.Burst.Damage > 0 }},
}

var sortNames = []string{"By cost", "By name", "By health", "By damage"}

// builder is the screen where decks are made.
type builder struct {
	*App
	pack    *pack.Pack
	decks   deckPicker
	inUse   pack.Deck // the one that matches are played with
	name    string
	cards   sim.Deck
	slot    int      // the one that a card from the collection goes into
	shown   sim.Card // the one whose details are on view
	preview preview

	filter, order, pageOn, level int
}

func newBuilder(a *App, p *pack.Pack) *builder {
	b := &builder{App: a, pack: p, level: pack.DefaultLevel - 1}
	b.reload()
	return b
}

func (b *builder) reload() {
	b.decks.load(b.App, b.pack)
	b.inUse = b.decks.deck()
	b.take(b.inUse)
}

func (b *builder) take(d pack.Deck) { b.name, b.cards, b.shown = d.Name, d.Cards, d.Cards[b.slot] }

func (b *builder) close() { b.preview.close() }

func (b *builder) unsaved() bool {
	return b.cards != b.decks.deck().Cards || b.name != b.decks.deck().Name || b.decks.deck().ID == ""
}

// guard asks before changes would be lost.
func (b *builder) guard(do func()) {
	if b.unsaved() {
		b.confirm("Discard your changes?", "This deck has changes that are not saved.", "Discard", do)
	} else {
		do()
	}
}

func (b *builder) frame() {
	r, foot := b.page("Decks", 1056, 594, func() { b.guard(b.pop) })
	head := ui.Rect{X: r.X + 100, Y: r.Y - 48, W: 570, H: rowHeight}
	details := r.Right(320, 18)
	details.Y, details.H = details.Y-48, details.H+48
	if chosen := b.decks.chosen; b.Choice(head.Left(270, 12), "", b.decks.names(), &chosen) {
		b.guard(func() {
			b.decks.chosen = chosen
			b.take(b.decks.deck())
		})
	}
	b.Edit(head, ui.Field{Hint: "The deck's name", Limit: proof.MaxNameLength}, &b.name)
	b.drawSlots(r.Top(84, 6))
	b.drawAdvice(r.Top(24, 8))
	b.drawCollection(r)
	b.drawDetails(details)
	b.drawButtons(foot)
}

func (b *builder) drawSlots(r ui.Rect) {
	for slot, card := range b.cards {
		id, cell, f := fmt.Sprint("slot ", slot), r.Column(slot, sim.DeckSize, 8), face{pack: b.pack, card: card}
		t := b.Touch(id, cell)
		if t.Used {
			b.slot, b.shown = slot, card
		}
		if b.Ring(t, cell, 7); slot == b.slot {
			f.frame = ui.Gold
			b.Prefer(id)
			b.Text(ui.Point{X: cell.Middle().X, Y: cell.Y + cell.H + 4}.Around(30, 12), "▲", ui.Small.Centre().Sized(13).In(ui.Gold))
		}
		b.card(cell, f)
	}
}

func (b *builder) drawAdvice(r ui.Rect) {
	b.Text(r.Left(150, 8), fmt.Sprintf("Average cost %.1f", averageCost(b.pack, b.cards)), ui.Strong.Sized(16).In(ui.Gold))
	if warnings := b.pack.Warnings(b.cards); len(warnings) > 0 {
		b.icon(r.Left(20, 6).Centred(20, 20), "warning")
		b.Text(r, strings.Join(warnings, " "), ui.Small.In(ui.Blush))
	} else {
		b.Text(r, "Pick a slot above, then the card to put in it.", ui.Small)
	}
}

func (b *builder) collection() []sim.KindID {
	kinds := b.pack.Content.Kinds
	ids := slices.DeleteFunc(b.pack.Cards(), func(id sim.KindID) bool { return !filters[b.filter].keeps(&kinds[id]) })
	slices.SortStableFunc(ids, func(i, j sim.KindID) int {
		x, y := &kinds[i], &kinds[j]
		return [...]int{
			0, cmp.Compare(b.pack.Kinds[i].Name, b.pack.Kinds[j].Name), cmp.Compare(y.Health, x.Health),
			cmp.Compare(max(y.Attack.Damage, y.Burst.Damage), max(x.Attack.Damage, x.Burst.Damage)),
		}[b.order]
	})
	return ids
}

func (b *builder) drawCollection(r ui.Rect) {
	const columns, rows = 10, 3
	tools, ids := r.Top(34, 14), b.collection()
	var names []string
	for _, f := range filters {
		names = append(names, f.name)
	}
	b.Choice(tools.Left(190, 10), "", names, &b.filter)
	b.Choice(tools.Left(190, 10), "", sortNames, &b.order)
	first, until := b.Pager(tools.Right(170, 0), &b.pageOn, len(ids), columns*rows)
	for i, id := range ids[first:until] {
		cell := r.Column(i%columns, columns, 8)
		cell.Y, cell.H = r.Y+float64(i/columns)*82, 72
		t := b.Touch(fmt.Sprint("card ", id), cell)
		held := slices.IndexFunc(b.cards[:], func(c sim.Card) bool { return c.Kind == id })
		switch {
		case t.Used && held >= 0:
			b.slot, b.shown = held, b.cards[held]
		case t.Used:
			b.cards[b.slot], b.shown = sim.Card{Kind: id}, sim.Card{Kind: id}
		case (t.Ringed || t.Hovered && b.In.Moved) && held >= 0:
			b.shown = b.cards[held]
		case t.Ringed || t.Hovered && b.In.Moved:
			b.shown = sim.Card{Kind: id}
		}
		b.Ring(t, cell, 6)
		if b.card(cell, face{pack: b.pack, card: sim.Card{Kind: id}, dimmed: held >= 0}); held >= 0 {
			b.Text(cell.Shift(0, 22), "in deck", ui.Strong.Centre().Sized(12).Outlined())
		}
	}
	// Once the mouse has left the collection, the details go back to the chosen slot.
	if b.In.Moved && !r.Contains(b.In.Mouse) {
		b.shown = b.cards[b.slot]
	}
}

func (b *builder) drawDetails(r ui.Rect) {
	info := b.pack.Kinds[b.shown.Kind]
	b.Text(r.Top(28, 2), b.pack.CardName(b.shown), ui.Heading.Sized(20))
	b.preview.frame(b.App, r.Top(132, 6), b.pack, b.shown)
	b.Paragraph(r.Top(56, 2), info.About, ui.Small.Sized(14).In(ui.Cream))
	var levels []string
	for level := range pack.MaxLevel {
		levels = append(levels, fmt.Sprint("See Lv ", level+1))
	}
	note, choices := r.Bottom(20, 0), r.Bottom(34, 4)
	b.pickTrait(choices.Left(170, 6), note)
	b.Choice(choices, "", levels, &b.level)
	for i, stat := range b.pack.Describe(b.shown, int32(b.level+1)) {
		row := r.Top(min(19, r.H), 0)
		if row.H < 17 {
			break
		}
		if i%2 == 0 {
			b.Fill(row, 3, ui.Well)
		}
		row = row.Centred(row.W-10, row.H)
		b.Text(row.Left(100, 0), stat.Name, ui.Small.Sized(14))
		b.Text(row, stat.Value, ui.Body.Sized(14).Right())
	}
}

func (b *builder) pickTrait(r, note ui.Rect) {
	card := &b.cards[b.slot]
	traits, names := []sim.TraitID{0}, []string{"No trait"}
	for id, trait := range b.pack.Content.Traits {
		if trait.Fits(&b.pack.Content.Kinds[card.Kind]) {
			traits, names = append(traits, sim.TraitID(id)), append(names, b.pack.Traits[id].Name)
		}
	}
	if i := slices.Index(traits, card.Trait); b.Choice(r, "", names, &i) {
		card.Trait = traits[i]
		b.shown = *card
	}
	b.Text(note, cmp.Or(b.pack.Traits[card.Trait].About, "A trait for the "+b.pack.Kinds[card.Kind].Name+" in your deck."), ui.Small.Sized(13))
}

func (b *builder) drawButtons(foot ui.Rect) {
	if b.Button(foot.Left(140, 8), "Copy code") {
		b.copy(b.pack.DeckCode(b.cards), "deck's code")
	}
	if b.Button(foot.Left(140, 8), "Paste code") {
		b.paste(b.Paste())
	}
	if saved := b.decks.deck(); !slices.Contains(b.pack.Decks, saved) && saved.ID != "" && b.Button(foot.Left(110, 8), "Delete") {
		b.confirm("Delete this deck?", saved.Name+" will be gone for good.", "Delete it", func() {
			b.complain(b.home.DeleteDeck(saved.Name))
			b.reload()
		})
	}
	switch save, deck := foot.Right(200, 0), b.decks.deck(); {
	case b.unsaved():
		if b.Key("save", save, "Save", ui.Leaf) {
			b.save()
		}
	case deck == b.inUse:
		b.Disabled(save, "This is your deck")
	case b.Key("save", save, "Use this deck", ui.Leaf):
		b.inUse = deck
		b.remember(deck)
	}
}

func (b *builder) paste(code string) {
	if !pack.IsDeckCode(code) {
		b.toast("There is no deck code on the clipboard.", true)
		return
	}
	deck, err := b.pack.Deck(code)
	if b.complain(err); err == nil {
		b.guard(func() {
			b.decks.decks, b.decks.chosen = append(b.decks.decks, deck), len(b.decks.decks)
			b.take(deck)
		})
	}
}

func (b *builder) save() {
	name := proof.CleanName(cmp.Or(strings.TrimSpace(b.name), "My deck"))
	if _, err := b.pack.Deck(name); err == nil {
		name = proof.CleanName("My " + name) // the ready decks keep their names
	}
	write := func() {
		err := b.home.SaveDeck(b.pack, name, b.cards)
		if b.complain(err); err == nil {
			b.remember(pack.Deck{Info: pack.Info{ID: name}})
			b.reload()
			b.toast(name+" is saved, and is now your deck.", false)
		}
	}
	if other := func(d pack.Deck) bool { return strings.EqualFold(d.Name, name) && d != b.decks.deck() }; slices.ContainsFunc(b.decks.decks, other) {
		b.confirm("Replace a deck?", "You already have a deck called "+name+".", "Replace it", write)
	} else {
		write()
	}
}
