package pack

import (
	"strings"
	"testing"

	"bridgehead/sim"
)

func TestAFaultyMapGetsItsLineAndCause(t *testing.T) {
	const river, bridge = "...............~~...............", "...............==..............."
	crossing, _ := BuiltinMap("crossing")
	for _, c := range []struct{ old, replacement, cause string }{
		{river, "#" + river[1:], "is lopsided: row 1, column 1"},
		{bridge, "o" + bridge[1:], `has 'o' in column 1`},
		{bridge, bridge[1:], "a row of 31 tiles"},
		{"tiles = \"\"\"\n" + river, `tiles = """`, "has 17 rows"},
		{"pocket = 21", "pokcet = 21", `did you mean "pocket"?`},
		{"keep = [3, 9]", "keep = [1, 9]", "needs grass all round"},
		{"keep = [3, 9]", "keep = [15, 9]", "wholly on the left half"},
		{"[6.5, 3.5]", "[5, 7]", "too close"},
		{"[6.5, 14.5]", "[10.5, 7]", "one tower above"},
		{`id = "crossing"`, `id = "random"`, "kept for generated maps"},
		{`look = "meadow"`, `look = "medow"`, `did you mean "meadow"?`},
	} {
		text, line := edit(t, crossing.Text, c.old, c.replacement)
		_, err := ParseMap([]byte(text))
		expectProblem(t, err, line, c.cause)
	}

	_, line := edit(t, crossing.Text, "keep = ", "")
	_, err := ParseMap([]byte(strings.ReplaceAll(crossing.Text, bridge, river)))
	expectProblem(t, err, line, "is unreachable")

	rows := crossing.Rows()
	rows[0], rows[1] = ".#"+rows[0][2:], "#"+rows[1][1:]
	rows[17], rows[16] = rows[17][:30]+"#.", rows[16][:31]+"#"
	text, line := edit(t, crossing.Text, strings.Join(crossing.Rows(), "\n"), strings.Join(rows, "\n"))
	_, err = ParseMap([]byte(text))
	expectProblem(t, err, line, "cut off")
}

func TestGeneratedMapsAreSymmetricConnectedAndVaried(t *testing.T) {
	uncharted, _ := BuiltinMap(RandomMap)
	seen := map[Digest]bool{}
	for seed := range uint32(200) {
		m := uncharted.For(seed)
		seen[m.Digest] = true
		for i, tile := range m.Arena.Tiles {
			if tile != m.Arena.Tiles[len(m.Arena.Tiles)-1-i] {
				t.Fatalf("seed %d is lopsided", seed)
			}
		}
		for _, tower := range m.Arena.Towers {
			if _, ok := m.Arena.Walk(m.Arena.Towers[sim.KeepIndex], sim.Flip(tower)); !ok {
				t.Fatalf("seed %d has an unreachable tower", seed)
			}
		}
		if seed < 5 && uncharted.For(seed).Digest != m.Digest {
			t.Fatalf("seed %d gave two maps", seed)
		}
	}
	if len(seen) < 190 {
		t.Errorf("200 seeds gave only %d maps", len(seen))
	}
}
