package proof

import (
	"strings"
)

// MaxNameLength bounds a player's name, in characters.
const MaxNameLength = 32

// CleanName makes a name safe to print and to draw: one line, of bounded
// length, with nothing that steers a terminal or reverses text. The ranges are
// spelt out because both peers must clean alike, whatever Unicode they know.
func CleanName(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029:
			return ' '
		case r < 0x20, r >= 0x7f && r <= 0x9f, r == 0x61c, r == 0x200b, r == 0x200e, r == 0x200f,
			r >= 0x202a && r <= 0x202e, r >= 0x2060 && r <= 0x206f, r == 0xfeff, r == 0xfffd:
			return -1
		}
		return r
	}, name))
	runes = []rune(strings.Trim(string(runes), " "))
	name = strings.Trim(string(runes[:min(len(runes), MaxNameLength)]), " ")
	if name == "" {
		return "Player"
	}
	return name
}
