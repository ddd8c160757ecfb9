package scene

import (
	"fmt"

	"bridgehead/game/internal/ui"
	"bridgehead/net/proof"
)

func (o *online) drawLobby() {
	lobby := o.pic.Lobby
	r, foot := o.page("Lobby", 980, 596, o.pop)
	info := fmt.Sprintf("Connection: %s, %d ms", lobby.Path, o.pic.Ping.Milliseconds())
	if o.pic.Spectators > 0 {
		info += fmt.Sprintf(". Watching: %d", o.pic.Spectators)
	}
	head := ui.Rect{X: r.X + 110, Y: r.Y - 50, W: r.W - 110, H: 42}
	o.Text(head.Top(20, 0), info, ui.Small.Right())
	if lobby.Phrase != "" {
		o.Text(head, "You should both see: "+lobby.Phrase, ui.Small.Right().In(ui.Cream))
	}
	seats := r.Top(48, 12)
	o.drawSeat(seats.Column(0, 2, 16), 0, o.name(), lobby.Ready)
	o.drawSeat(seats.Column(1, 2, 16), 1, lobby.PeerName, lobby.PeerReady)
	if lobby.Terms == nil {
		return
	}

	decks, terms := r.Bottom(deckPickerHeight, 8), *lobby.Terms
	rows := r.Left(400, 30)
	if lobby.Host && !lobby.Signing {
		if o.pickTerms(&rows, &terms, [2]string{"Your level", "Their level"}) {
			o.peer.Offer(terms)
		}
	} else {
		me := either(lobby.Host, proof.Host, proof.Guest)
		for _, row := range [][2]string{
			{"Mode", terms.Mode.Name}, {"Map", terms.Map.Name},
			{"Your level", fmt.Sprint("Level ", terms.Levels[me])}, {"Their level", fmt.Sprint("Level ", terms.Levels[1-me])},
		} {
			o.Reading(rows.Top(rowHeight, rowGap), row[0], row[1])
		}
	}
	if !terms.Pack.IsBuiltin() {
		o.Text(r.Top(20, 2), "With the host's own cards: "+terms.Pack.Name, ui.Small.Centre().In(ui.Gold))
	}
	o.describeTerms(r, &terms)
	o.decks.frame(o.App, decks, terms.Pack, lobby.Ready)
	o.lobbyButtons(foot)
	for side := range 2 {
		o.emotes.bubble(o.App, side, seats.Column(side, 2, 16).Shift(60, 0).Middle())
	}
}

func (o *online) drawSeat(r ui.Rect, side int, name string, ready bool) {
	o.Box(r, [2]float64{24, 6}[side], ui.Mix(o.team(side), ui.Ink, 0.55))
	r = r.Centred(r.W-40, r.H)
	o.Text(r.Right(110, 8), either(ready, "Ready", "Choosing…"), ui.Strong.Right().In(either(ready, ui.Sprout, ui.Dim)))
	o.Text(r, name, ui.Strong.Sized(21))
}

func (o *online) lobbyButtons(foot ui.Rect) {
	lobby := o.pic.Lobby
	if lobby.Host && o.Button(foot.Left(130, 12), "Send away") {
		o.peer.Dismiss()
	}
	o.emotes.take(o.App, o.pic.Emotes)
	for i, look := range emoteLooks {
		cell := foot.Left(46, 4)
		t := o.Touch(look[0], cell)
		if o.Ring(t, cell, 23); t.Used {
			o.emotes.send(o.App, o.peer, i)
		}
		o.icon(cell.Inset(either[float64](t.Hovered, 0, 3)), look[0])
	}
	o.Prefer("ready")
	switch ready := foot.Right(240, 0); {
	case lobby.Signing:
		o.Disabled(ready, "Starting…")
	case lobby.Ready:
		if o.Key("ready", ready, "Not ready after all", ui.Timber) {
			o.peer.Unready()
		}
	case o.Key("ready", ready, "Ready", ui.Leaf):
		o.peer.Ready(lobby.Terms, o.decks.deck().Cards)
	}
}
