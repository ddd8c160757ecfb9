package model

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/sim/pack"
	"bridgehead/sim/paste"
)

// MaxPasted is the most characters that a field for a code holds. It is one more
// than the parsers search, so that they refuse a longer text instead of getting a part of it.
const MaxPasted = 128<<10 + 1

// maxCodes is how many codes a player is offered to choose from.
const maxCodes = 5

// Code is a sound code that was found in pasted text.
type Code struct {
	Text  string
	About string // what it holds, if that helps to tell it from another
}

// Short returns the code's ends, which are enough to find it in a chat.
func (c Code) Short() string { return c.Text[:12] + "…" + c.Text[len(c.Text)-8:] }

// Invites returns the different invites in a text that has several. So do the next three functions for their kinds.
func Invites(text string) []Code {
	return findCodes(text, paste.Invite, func(piece string) (Code, error) {
		invite, err := link.Resolve(context.Background(), piece) // an invite needs no look-up
		if err != nil || len(invite.Addresses) == 0 {
			return Code{Text: invite.String()}, err
		}
		return Code{invite.String(), "to " + invite.Addresses[0].String()}, nil
	})
}

// Replies returns the different reply codes in a text.
func Replies(text string) []Code {
	return findCodes(text, paste.Reply, func(piece string) (Code, error) {
		half, err := link.ParseReply(piece)
		return Code{Text: link.Reply(half)}, err
	})
}

// ShareCodes returns the different matches' codes in a text.
func ShareCodes(text string) []Code {
	return findCodes(text, paste.Share, func(piece string) (Code, error) {
		doc, err := replay.Decode([]byte(piece))
		if err != nil {
			return Code{}, err
		}
		r := doc.Replay
		code, err := r.Code()
		return Code{code, fmt.Sprintf("%s on %s, %s", r.Mode.Name, r.Map.Name, replay.Clock(r.Result.Ticks))}, err
	})
}

// DeckCodes returns the different codes for decks of a pack in a text.
func DeckCodes(text string, p *pack.Pack) []Code {
	return findCodes(text, paste.Deck, func(piece string) (Code, error) {
		deck, err := p.Deck(piece)
		if err != nil {
			return Code{}, err
		}
		var names []string
		for _, card := range deck.Cards {
			names = append(names, p.CardName(card))
		}
		return Code{p.DeckCode(deck.Cards), strings.Join(names, ", ")}, nil
	})
}

// findCodes cuts a text wherever a code of a kind starts, and gives each piece
// to the kind's own parser. Of many codes it returns the last, which in a chat are the newest.
func findCodes(text string, kind paste.Kind, read func(piece string) (Code, error)) (codes []Code) {
	if len(text) >= MaxPasted {
		return nil
	}
	prefix := string(kind) + "1-"
	// Invisible characters and line breaks may have got in anywhere.
	start := regexp.MustCompile(`(?i)` + strings.Join(strings.Split(prefix, ""), `[\p{Cf}\s]*`))
	pieces := start.Split(text, -1)[1:]
	if len(pieces) < 2 {
		return nil // there is nothing to choose between, and the parser will find the one
	}
	for _, piece := range slices.Backward(pieces) {
		code, err := read(prefix + piece)
		if err == nil && !slices.Contains(codes, code) {
			codes = slices.Insert(codes, 0, code)
		}
		if len(codes) == maxCodes {
			break
		}
	}
	return codes
}
