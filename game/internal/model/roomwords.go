package model

import (
	"fmt"
	"slices"
	"strings"

	"bridgehead/game/internal/member"
	"bridgehead/game/internal/results"
	"bridgehead/game/internal/roomwire"
	"bridgehead/game/internal/tournament"
	"bridgehead/net/proof"
)

// NameIn returns a player's name, with the start of its key if another member has that name too.
func NameIn(view *member.View, p results.Player) string {
	if slices.ContainsFunc(view.Members, func(m roomwire.Member) bool { return m.Name == p.Name && m.Key != p.Key }) {
		return fmt.Sprintf("%s #%x", p.Name, p.Key[:2])
	}
	return p.Name
}

// Doing says what a member is doing, for the roster.
func Doing(view *member.View, m roomwire.Member) string {
	switch {
	case m.Challenges == view.Self:
		return "Challenges you"
	case m.Challenges != proof.Key{}:
		return "Challenging"
	case m.Doing == roomwire.Queued:
		return "In the queue"
	case m.Doing == roomwire.InLine:
		return "In line"
	case m.Doing == roomwire.Called:
		return "Getting ready"
	case m.Doing == roomwire.Playing:
		return "Playing"
	}
	return "Free"
}

// Challenger returns a member who has challenged the viewer and is not muted, if there is one.
func Challenger(view *member.View, muted func(proof.Key) bool) (roomwire.Member, bool) {
	i := slices.IndexFunc(view.Members, func(m roomwire.Member) bool { return m.Challenges == view.Self && !muted(m.Key) })
	if i < 0 {
		return roomwire.Member{}, false
	}
	return view.Members[i], true
}

// RoomTerms sums up what a room plays.
func RoomTerms(info roomwire.Info) string {
	parts := []string{info.Mode, info.Map}
	if info.TeamSize > 1 {
		parts = append(parts, TeamSizeName(info.TeamSize))
	}
	parts = append(parts, formatWords(info.DeckRules, info.BestOf)...)
	if info.Stake > 0 {
		parts = append(parts, fmt.Sprint("For ", info.Stake))
	}
	if info.InviteOnly {
		parts = append(parts, "Invite only")
	}
	if info.WatchDelay > 0 {
		parts = append(parts, fmt.Sprintf("Watched %d s late", info.WatchDelay))
	}
	return strings.Join(parts, " · ")
}

// EventTerms sums up how an event's pairings are played. It is empty for single games with the players' own decks.
func EventTerms(e *roomwire.Event) string {
	return strings.Join(formatWords(e.DeckRules, e.BestOf), " · ")
}

func formatWords(decks results.DeckRules, bestOf int) (words []string) {
	if decks.Format != "" {
		words = append(words, FormatName(decks.Format))
	}
	if decks.Bans > 0 {
		words = append(words, "Ban "+countOfCards(int(decks.Bans)))
	}
	if bestOf > 1 {
		words = append(words, SeriesName(bestOf))
	}
	return words
}

// TableSides returns the names of a table's two sides.
func TableSides(view *member.View, table *roomwire.Table) (sides [2]string) {
	var names [2][]string
	for i, p := range table.Players {
		names[i%2] = append(names[i%2], NameIn(view, p))
	}
	return [2]string{strings.Join(names[0], ", "), strings.Join(names[1], ", ")}
}

// SeriesScore tells a table's player how its series stands, or returns "" for a single game.
func SeriesScore(table *roomwire.Table, self proof.Key) string {
	if table.BestOf <= 1 {
		return ""
	}
	side := max(slices.IndexFunc(table.Players, func(p results.Player) bool { return p.Key == self }), 0) % 2
	own, other := table.Series.Wins[side], table.Series.Wins[1-side]
	return fmt.Sprintf("%s, game %d. You stand at %d – %d.", SeriesName(table.BestOf), table.Series.Games()+1, own, other)
}

// TableCall tells a player who has been called to a table what its match is part of, if anything.
func TableCall(view *member.View, table *roomwire.Table) string {
	if table == nil { // the match was ruled on while the player was away
		return ""
	}
	score := SeriesScore(table, view.Self)
	if !table.InEvent || view.Event == nil || table.Playing {
		return score
	}
	return strings.Join(strings.Fields(EventHeadline(view)+". "+score+" Get ready within 90 s, or lose the pairing."), " ")
}

// EventName returns a kind of event as a heading.
func EventName(kind tournament.Kind) string {
	noun := kind.Noun()
	return strings.ToUpper(noun[:1]) + noun[1:]
}

// EntrantName returns who has a place in a pairing.
func EntrantName(view *member.View, entrant int) string {
	switch entrant {
	case tournament.Nobody:
		return "(bye)"
	case tournament.Unknown:
		return "…"
	}
	return NameIn(view, view.Event.Entrants[entrant])
}

// EventHeadline says how far an event has got, or who has won it.
func EventHeadline(view *member.View) string {
	e := view.Event
	if e.Over && len(e.Standings) > 0 {
		return fmt.Sprintf("%s has won the %s", EntrantName(view, e.Standings[0].Entrant), e.Kind.Noun())
	}
	round := e.Rounds - 1
	for _, p := range e.Pairings {
		if p.Due {
			round = min(round, p.Round)
		}
	}
	return fmt.Sprintf("%s, round %d of %d", EventName(e.Kind), round+1, e.Rounds)
}

// PairingScore returns what is shown beside one side of a pairing.
func PairingScore(p roomwire.Pairing, side int) string {
	won := p.Winner == tournament.Side(side)
	switch {
	case p.Ending == tournament.NoShow && !won:
		return "away"
	case p.Ending == tournament.Awarded && won:
		return "given"
	case p.Series.Games() > 0:
		return fmt.Sprint(p.Series.Wins[side])
	}
	return ""
}

// RoundName returns what a round of a knockout is called.
func RoundName(e *roomwire.Event, round int) string {
	if last := []string{"Final", "Semi-finals", "Quarter-finals"}; e.Rounds-round <= len(last) {
		return last[e.Rounds-round-1]
	}
	return fmt.Sprint("Round ", round+1)
}

// BracketDepth is how many rounds one page of a bracket shows.
const BracketDepth = 3

// BracketPages cuts a knockout into pages, each a list of rounds of pairings. The first
// page ends with the final. The others, if there are any, hold the first three rounds.
func BracketPages(e *roomwire.Event) (pages [][][]roomwire.Pairing) {
	if e.Rounds > 2*BracketDepth || len(e.Pairings) != 1<<e.Rounds-1 {
		return nil // it is no bracket
	}
	rounds := make([][]roomwire.Pairing, e.Rounds)
	for round, rest := 0, e.Pairings; round < e.Rounds; round++ {
		size := 1 << (e.Rounds - 1 - round)
		rounds[round], rest = rest[:size], rest[size:]
	}
	pages = append(pages, rounds[max(e.Rounds-BracketDepth, 0):])
	for section := 0; e.Rounds > BracketDepth && section < len(rounds[BracketDepth-1]); section++ {
		pages = append(pages, [][]roomwire.Pairing{rounds[0][4*section:][:4], rounds[1][2*section:][:2], rounds[2][section:][:1]})
	}
	return pages
}

// ByRating returns a room's table in order of rating, even if it follows an event.
func ByRating(table []results.Standing) []results.Standing {
	return slices.SortedStableFunc(slices.Values(table), func(a, b results.Standing) int { return b.Rating - a.Rating })
}
