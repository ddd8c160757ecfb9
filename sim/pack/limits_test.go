package pack

import (
	"fmt"
	"strings"
	"testing"
)

// A guest and a replay get a file's Text, so that must pass wherever the file did.
func TestAFileThatGrowsAsUTF8GetsOneVerdict(t *testing.T) {
	chinese := strings.Repeat("桥头堡", 33) + "\n"
	comments := strings.Repeat("# "+chinese, 1000)
	p, err := Parse([]byte(inUTF16(comments + strings.Replace(Standard().Text, "\n[rules]", "\n[rules] # 规则", 1))))
	if err != nil {
		t.Fatal(err)
	}
	if sent, err := Parse([]byte(p.Text)); err != nil || sent.Digest != Standard().Digest {
		t.Errorf("the pack passes as a file, and its text gives %v", err)
	}

	quarry, _ := BuiltinMap("quarry")
	m, err := ParseMap([]byte(inUTF16(quarry.Text + comments)))
	if err != nil {
		t.Fatal(err)
	}
	if sent, err := ParseMap([]byte(m.Text)); err != nil || sent.Digest != quarry.Digest {
		t.Errorf("the map passes as a file, and its text gives %v", err)
	}

	_, err = Parse([]byte(inUTF16("story = '''" + strings.Repeat(chinese, 1000) + "'''\n" + Standard().Text)))
	expectProblem(t, err, 1, "as UTF-8, even without its comments")
}

func TestTooManyOfAnythingNamesTheLimitAndNothingElse(t *testing.T) {
	const body = "kind = 'building'\nhealth = 10\nradius = 1\n"
	p := Standard()
	for _, c := range []struct {
		table, entry string
		room         int
		limit        string
	}{
		{"units", body, maxKinds - len(p.Kinds) + 1, "251 cards and units, but the limit is 250"},
		{"cards", body + "cost = 1\n", maxKinds - len(p.Kinds) + 1, "251 cards and units, but the limit is 250"},
		{"traits", "health = 1\n", maxTraits - len(p.Traits) + 1, "to 30 entries, not 31"},
		{"modes", "length = 9\n", maxModes - len(p.Modes), "to 30 entries, not 31"},
	} {
		text := p.Text
		for i := range c.room {
			text += fmt.Sprintf("\n[%s.extra%d]\n%s", c.table, i, c.entry)
		}
		if _, err := Parse([]byte(text)); err != nil {
			t.Errorf("%s up to the limit gave %v", c.table, err)
		}
		_, err := Parse(fmt.Appendf(nil, "%s\n[%s.last]\n%s", text, c.table, c.entry))
		if err == nil || !strings.HasSuffix(err.Error(), c.limit) {
			t.Errorf("%s over the limit gave %v", c.table, err)
		}
	}
}
