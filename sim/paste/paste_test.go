package paste

import (
	"strings"
	"testing"
)

// Each kind's real codes are tried in their surroundings by the tests of
// cmd/bridgehead. Here the only sound code is this one.
const sample = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"

func readSample(digits string) []byte {
	if strings.HasPrefix(digits, sample) {
		return []byte(sample)
	}
	return nil
}

func TestNoCharacterIsReadTwiceNorPastTheLimit(t *testing.T) {
	for _, text := range []string{strings.Repeat("INVITE1-A", maxText/9), "INVITE1-" + strings.Repeat("A-", maxText/2-4)} {
		total := 0
		_, err := Invite.Find(text, func(digits string) []byte {
			total += len(digits)
			if len(digits) > Invite.maxDigits() {
				t.Errorf("read was given %d digits", len(digits))
			}
			return nil
		})
		if err == nil || total == 0 || total > len(text) {
			t.Errorf("%d of %d characters were read, with %v", total, len(text), err)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("join me: `", "\u200b\n> ", "`. INVITE1-ABC MATCH22-", uint8(3))
	f.Add("INVITE1", "\xff", "1-", uint8(20))
	f.Fuzz(func(t *testing.T, before, inside, after string, at uint8) {
		const code = "INVITE1-" + sample
		noise := strings.Map(func(r rune) rune {
			if significant(r) >= 0 {
				return ' '
			}
			return r
		}, inside)
		cut := int(at) % len(code)
		text := before + code[:cut] + noise + code[cut:] + after
		if body, err := Invite.Find(text, readSample); len(text) <= maxText && (err != nil || string(body) != sample || !Invite.In(text) || !AnyIn(text)) {
			t.Errorf("%q gave %q, %v", text, body, err)
		}
		for _, k := range []Kind{Invite, Reply, Share, Deck} {
			if body, err := k.Find(before+inside+after, readSample); (err == nil) != (body != nil) || err == nil && !k.In(before+inside+after) {
				t.Errorf("as %s, %q gave %q, %v", k, before+inside+after, body, err)
			}
		}
	})
}
