package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"bridgehead/game/replay"
	"bridgehead/sim/pack"
)

func TestShortcutsAndKeyLabelsFollowTheKeyboardLayout(t *testing.T) {
	needsPrograms(t, "setxkbmap")
	// The stored binding is the key to the right of Tab, and the pause key is where a US keyboard has P.
	for _, layout := range []struct{ name, selectAll, paste, stored, pause string }{
		{"fr", "ctrl+a", "ctrl+v", "A", "P"},
		{"us -variant dvorak", "ctrl+a", "ctrl+v", "'", "L"},
		{"ru", "ctrl+Cyrillic_ef", "ctrl+Cyrillic_em", "Й", "З"},
	} {
		t.Run(layout.name, func(t *testing.T) {
			m := isolated(t)
			write(t, filepath.Join(m.home, "settings.toml"), "[keys]\ncard1 = 'Q'\n")
			d := returning(m, "Ash")
			d.sh("setxkbmap " + layout.name)
			d.launch().click("Settings", "Your name")
			d.setClipboard("Birch")
			d.keys(layout.selectAll + " " + layout.paste)
			if got := d.control("Your name").Value; got != "Birch" {
				t.Errorf("after selecting all and pasting, the name is %q", got)
			}
			d.click("Keys")
			d.shot("keys-" + layout.name[:2])
			for action, want := range map[string]string{"First card": layout.stored, "Second card": "2", "Pause": layout.pause} {
				if got := d.control(action).Value; got != want {
					t.Errorf("the key of %q is called %q, not %q", action, got, want)
				}
			}
		})
	}
}

// inChat puts a code in a long message, as a chat program might hand it over.
func inChat(code string) string {
	return strings.Repeat("so, about last night… ", 200) + "\r\njoin me: `" + code[:20] + "\u200b" + code[20:] + "`.\r\nsee you there"
}

func TestEveryFieldFindsItsCodeInPastedChatAndAsksWhichOfTwo(t *testing.T) {
	m := isolated(t)
	var invites []string
	for i, name := range []string{"Birch", "Cedar"} {
		friend := *m
		friend.home = t.TempDir()
		invites = append(invites, friend.start("host", "--headless", "--name", name, "--listen", fmt.Sprint("127.0.0.1:", 47001+i)).event("listening").Invite)
	}
	references, _ := replay.References()
	first, _ := references[0].Code()
	second, _ := references[2].Code()
	p := pack.Standard()
	d := returning(m, "Ash").launch()
	for _, c := range []struct {
		screen, paste, submit string
		codes                 []string
		shows                 [2]string // for each code
		leave                 string
	}{
		{"Join a friend", "Paste", "Join", invites, [2]string{"Birch", "Cedar"}, "Escape Escape"},
		{"Replays", "code", "Watch", []string{first, second}, [2]string{"/ " + replay.Clock(references[0].Result.Ticks), "/ " + replay.Clock(references[2].Result.Ticks)}, "Escape Escape"},
		{"Decks", "Paste code", "", []string{p.DeckCode(p.Decks[1].Cards), p.DeckCode(p.Decks[2].Cards)}, [2]string{p.CardName(p.Decks[1].Cards[0]), p.CardName(p.Decks[2].Cards[0])}, "Escape Right Return"},
	} {
		for i, text := range []string{inChat(c.codes[0]), inChat(c.codes[0]) + " no, \"" + c.codes[1] + "\""} {
			d.setClipboard(text)
			d.click(c.screen, c.paste)
			if c.paste == "code" {
				d.keys("ctrl+v")
			}
			if c.submit != "" {
				d.click(c.submit)
			}
			if i == 1 {
				d.see("Which one do you mean?")
				d.shot("which-" + strings.ToLower(c.screen[:4]))
				d.click("code 2")
			}
			d.until(c.screen+" led to "+c.shows[i], func(o outline) bool { return o.says(c.shows[i]) && !o.has("Paste") })
			d.keys(c.leave)
		}
	}
}
