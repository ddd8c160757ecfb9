package scene

import (
	"cmp"
	"fmt"
	"slices"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/profile"
	"bridgehead/sim/pack"
)

// sandboxMode is offered as the sandbox, and not as a way to play a match.
const sandboxMode = "sandbox"

func matchModes(p *pack.Pack) []pack.Mode {
	modes := slices.DeleteFunc(slices.Clone(p.Modes), func(m pack.Mode) bool { return m.ID == sandboxMode && len(p.Modes) > 1 })
	slices.Reverse(modes) // which puts the standard pack's gentlest first
	return modes
}

// lastTerms returns the match that the command line or the player last chose.
func (a *App) lastTerms() match.Terms {
	t := match.Terms{Pack: a.choices.Pack, Map: a.choices.Map, Levels: a.choices.Levels, Speed: 1}
	var err error
	if t.Mode, err = t.Pack.Mode(cmp.Or(a.choices.Mode, a.settings.Mode, pack.DefaultMode)); err != nil {
		t.Mode = matchModes(t.Pack)[0]
	}
	if t.Map == nil {
		if t.Map, err = pack.BuiltinMap(a.settings.Map); err != nil {
			t.Map, _ = pack.BuiltinMap(pack.DefaultMap)
		}
	}
	return t
}

const rowHeight, rowGap = 38, 8

// pickTerms draws the rows that set a match's mode, map and levels, and reports
// whether they changed. The levels are labelled with the names given.
func (a *App) pickTerms(r *ui.Rect, t *match.Terms, names [2]string) (changed bool) {
	modes, maps := matchModes(t.Pack), pack.Maps()
	if custom := a.choices.Map; custom != nil && !slices.Contains(maps, custom) {
		maps = append(maps, custom)
	}
	var modeNames, mapNames, levels []string
	for _, m := range modes {
		modeNames = append(modeNames, m.Name)
	}
	for _, m := range maps {
		mapNames = append(mapNames, m.Name)
	}
	for level := range pack.MaxLevel {
		levels = append(levels, fmt.Sprint("Level ", level+1))
	}
	if i := max(0, slices.IndexFunc(modes, func(m pack.Mode) bool { return m.ID == t.Mode.ID })); a.Choice(r.Top(rowHeight, rowGap), "Mode", modeNames, &i) {
		t.Mode, a.choices.Mode, changed = modes[i], "", true
		a.change(func(s *profile.Settings) { s.Mode = modes[i].ID })
	}
	if i := max(0, slices.Index(maps, t.Map)); a.Choice(r.Top(rowHeight, rowGap), "Map", mapNames, &i) {
		t.Map, changed = maps[i], true
		a.change(func(s *profile.Settings) { s.Map = maps[i].ID })
	}
	for side, name := range names {
		if i := int(t.Levels[side] - 1); a.Choice(r.Top(rowHeight, rowGap), name, levels, &i) {
			t.Levels[side], changed = int32(i+1), true
		}
	}
	return changed
}

// describeTerms draws the map and says what the mode and the map are like.
func (a *App) describeTerms(r ui.Rect, t *match.Terms) {
	plan := r.Top(min(r.W*9/16, r.H-68), 8)
	a.minimap(plan.Centred(plan.H*16/9, plan.H), t.Map)
	a.Paragraph(r, t.Map.About+" "+t.Mode.About, ui.Small.Centre())
}
