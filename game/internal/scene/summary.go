package scene

import (
	"cmp"
	"fmt"
	"slices"

	"bridgehead/game/internal/stats"
	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/render/sound"
	"bridgehead/sim"
)

// ending is how an outcome looks and sounds.
type ending struct {
	title, icon string
	colour      ui.Colour
	cue         sound.Cue
}

func lookOf(r replay.Result, names [2]string, seat sim.Seat, onlooker bool) ending {
	switch {
	case r.Winner != nil && onlooker:
		return ending{"Won by " + names[*r.Winner], "trophy", ui.Gold, sound.Victory}
	case r.Winner != nil && *r.Winner == seat:
		return ending{"Victory", "trophy", ui.Gold, sound.Victory}
	case r.Winner != nil:
		return ending{"Defeat", "emote-cry", ui.Blush, sound.Defeat}
	case r.Outcome == replay.Draw:
		return ending{"Draw", "shield", ui.Cream, sound.Neutral}
	case r.Outcome == replay.Void:
		return ending{"Match void", "warning", ui.RGB(0xd6b0ff), sound.Neutral}
	}
	return ending{"Unfinished", "broken-link", ui.Dim, sound.Neutral}
}

// summary is what a match's result screen shows.
type summary struct {
	result    *match.Result
	stats     *stats.Match
	why       string
	diagnosis string // of a void
}

func newSummary(result *match.Result) *summary {
	r := result.Replay
	s := &summary{result: result, stats: stats.Of(r), why: result.Explain(r.Labels())}
	if result.Detail != "" {
		s.why += " The cause: " + result.Detail + "."
	}
	if result.Outcome == replay.Void {
		if d, err := replay.Diagnose(r, nil); err == nil {
			s.why, s.diagnosis = s.why+" Nobody wins.", d.Summary
		}
	}
	return s
}

func (b *battle) drawSummary() {
	result := b.pic.Result
	if b.summary == nil || b.summary.result != result {
		b.summary = newSummary(result)
		b.log.Info("summary shown", "round", b.pic.Round)
	}
	look := lookOf(result.Result, b.setup.Labels(), b.seat, b.pic.Watching || b.sandbox)
	b.Fill(b.Canvas, 0, ui.Fade(ui.Ink, 0.45))
	r := b.Panel(b.Canvas.Centred(1000, 580))
	head, foot := r.Top(104, 8), r.Bottom(48, 12)
	b.icon(head.Left(92, 16).Centred(92, 92), look.icon)
	facts := head.Right(170, 10)
	b.Text(facts.Top(46, 0), fmt.Sprintf("%d – %d", result.Score[b.seat], result.Score[b.seat.Other()]), ui.Heading.Sized(40).In(ui.Cream).Right())
	b.Text(facts.Top(20, 0), "after "+replay.Clock(result.Ticks), ui.Small.Right())
	if result.Replay.Proof != nil && result.Decided() {
		b.Text(facts.Top(20, 0), either(result.Signed, "Signed by both", "Not signed by both"), ui.Small.Right())
	}
	b.Text(head.Top(46, 0), look.title, ui.Heading.Sized(40).In(look.colour))
	b.Paragraph(head, b.summary.why, ui.Body)

	b.drawGraph(r.Bottom(112, 10), b.summary.stats, b.seat, -1)
	if b.summary.diagnosis != "" {
		r = r.Centred(760, 190)
		b.Fill(r, 10, ui.Well)
		b.Paragraph(r.Inset(20), b.summary.diagnosis, ui.Body.Sized(18))
		b.summaryButtons(foot, result)
		return
	}
	for side, seat := range [2]sim.Seat{b.seat, b.seat.Other()} {
		b.drawTallies(r.Column(side, 2, 36), b.summary.stats, seat, side)
	}
	b.summaryButtons(foot, result)
}

func (b *battle) summaryButtons(foot ui.Rect, result *match.Result) {
	if b.Button(foot.Left(130, 12), "Leave") || b.In.Back() {
		b.later = b.leave
	}
	if b.Button(foot.Left(170, 12), "Watch replay") {
		if b.peer != nil {
			b.peer.Unready()
		}
		b.open(replay.Document{Replay: result.Replay}, nil)
	}
	if b.Button(foot.Left(170, 12), "Copy code") {
		b.share(result.Replay)
	}
	again, lobby := foot.Right(250, 12), b.pic.Lobby
	switch {
	case b.pic.Watching:
		b.Disabled(again, either(b.pic.Phase == match.Closed, "The host has left", "Waiting for a rematch"))
	case b.rematch == nil:
	case b.peer == nil:
		if b.Primary(again, either(b.tutorial != nil, "Play the easy bot", "Rematch")) {
			b.later = b.rematch
		}
	case !result.Final:
		b.Disabled(again, "Signing the result…")
	case b.pic.Phase != match.InLobby:
		b.Disabled(again, "The opponent has left")
	case lobby.Ready:
		b.Disabled(again, "Waiting for the opponent")
	case b.Primary(again, either(lobby.PeerReady, "Accept the rematch", "Rematch")):
		b.rematch()
	}
	if b.toLobby != nil && result.Final && b.pic.Phase != match.Closed && b.Button(foot.Right(170, 0), "To the lobby") {
		b.later = b.toLobby
	}
}

func (a *App) share(r *replay.Replay) {
	code, err := r.Code()
	if a.complain(err); err == nil {
		a.copy(code, "match's code")
	}
}

// drawTallies lists what each of a seat's cards did, the most telling first.
func (a *App) drawTallies(r ui.Rect, t *stats.Match, seat sim.Seat, side int) {
	head := r.Top(26, 2)
	a.Text(head.Right(170, 8), fmt.Sprintf("%.1f energy wasted", t.Wasted[seat]), ui.Small.Right())
	a.Text(head, "Damage by card: "+t.Labels()[seat], ui.Strong.Sized(16).In(ui.Mix(a.team(side), ui.Cream, 0.45)))
	most, slots := 1, []int{}
	for slot := range sim.DeckSize {
		most = max(most, t.Tallies[0][slot].Damage(), t.Tallies[1][slot].Damage())
		if t.Tallies[seat][slot].Plays > 0 {
			slots = append(slots, slot)
		}
	}
	slices.SortStableFunc(slots, func(i, j int) int { return cmp.Compare(t.Tallies[seat][j].Damage(), t.Tallies[seat][i].Damage()) })
	if len(slots) == 0 {
		a.Text(r.Top(26, 0), "No card was played.", ui.Small)
	}
	for _, slot := range slots {
		row, tally, card := r.Top(25, 1), t.Tallies[seat][slot], t.Decks[seat][slot]
		a.card(row.Left(25, 8), face{pack: t.Pack, card: card, side: side})
		a.Text(row.Left(150, 4), t.Pack.Kinds[card.Kind].Name, ui.Body.Sized(15))
		a.Text(row.Left(30, 4), fmt.Sprint("×", tally.Plays), ui.Small.Sized(14))
		a.Text(row.Right(54, 6), fmt.Sprint(tally.Damage()), ui.Body.Sized(15).Right())
		bar := row.Centred(row.W, 12)
		bar.W *= float64(tally.Damage()) / float64(most)
		a.Fill(bar, 3, a.team(side))
	}
}
