package scene

import (
	"fmt"
	"slices"
	"strings"

	"bridgehead/game/internal/ui"
	"bridgehead/game/profile"
	"bridgehead/net/proof"
	"bridgehead/render"
)

// settings is the screen of what persists.
type settings struct {
	*App
	tab       int
	rebinding *action
	then      func() // run after leaving
}

func (*settings) close() {}

func (s *settings) frame() {
	if s.rebinding != nil {
		s.rebind()
	}
	r, _ := s.page("Settings", 860, 560, func() {
		if s.pop(); s.then != nil {
			s.dropBackdrop()
			s.then()
		}
	})
	tabs := ui.Rect{X: r.X + r.W - 450, Y: r.Y - 50, W: 450, H: 40}
	for i, name := range []string{"General", "Keys", "Network"} {
		if s.Key(name, tabs.Column(i, 3, 8), name, either(i == s.tab, ui.Leaf, ui.Timber)) {
			s.tab = i
		}
	}
	s.Prefer("General")
	r.Top(6, 0)
	[]func(ui.Rect){s.general, s.keys, s.network}[s.tab](r)
}

// set stores a value that a widget has changed.
func set[T int | bool | string](a *App, changed bool, value T, field func(*profile.Settings) *T) {
	if changed {
		a.change(func(s *profile.Settings) { *field(s) = value })
	}
}

func (s *settings) text(r ui.Rect, f ui.Field, field func(*profile.Settings) *string) bool {
	value := *field(&s.settings)
	changed, _ := s.Edit(r, f, &value)
	set(s.App, changed, value, field)
	return changed
}

func (s *settings) slider(r ui.Rect, label string, field func(*profile.Settings) *int) {
	value := *field(&s.settings)
	changed := s.Slider(r, label, &value)
	set(s.App, changed, value, field)
}

func (s *settings) toggle(r ui.Rect, label string, field func(*profile.Settings) *bool) {
	value := *field(&s.settings)
	changed := s.Toggle(r, label, &value)
	set(s.App, changed, value, field)
}

func (s *settings) general(r ui.Rect) {
	r.W = 600
	row := func() ui.Rect { return r.Top(rowHeight, 10) }
	if s.text(row(), ui.Field{Label: "Your name", Limit: proof.MaxNameLength}, func(p *profile.Settings) *string { return &p.Name }) {
		s.choices.Name = ""
	}
	s.slider(row(), "Effects volume", func(p *profile.Settings) *int { return &p.EffectsVolume })
	s.slider(row(), "Music volume", func(p *profile.Settings) *int { return &p.MusicVolume })

	var sizes, colours []string
	for percent := profile.MinScale; percent <= profile.MaxScale; percent += 10 {
		sizes = append(sizes, fmt.Sprint(percent, "%"))
	}
	size := (s.settings.Scale - profile.MinScale) / 10
	changed := s.Choice(row(), "Interface size", sizes, &size)
	set(s.App, changed, profile.MinScale+10*size, func(p *profile.Settings) *int { return &p.Scale })

	for _, p := range render.Palettes() {
		colours = append(colours, p.Name)
	}
	palette, line := max(0, slices.Index(colours, s.settings.Colours)), row()
	changed = s.Choice(line, "Team colours", colours, &palette)
	set(s.App, changed, colours[palette], func(p *profile.Settings) *string { return &p.Colours })
	for side := range 2 {
		s.Box(ui.Rect{X: line.X + line.W + 14 + float64(side)*46, Y: line.Y, W: 38, H: 38}, float64(19-14*side), s.team(side))
	}
	s.toggle(row(), "Full screen (F11)", func(p *profile.Settings) *bool { return &p.FullScreen })
	s.toggle(row(), "Reduced motion", func(p *profile.Settings) *bool { return &p.ReducedMotion })
	s.muteToggle(row())
}

func (s *settings) keys(r ui.Rect) {
	const perColumn = 7
	s.Text(r.Bottom(24, 0), "Esc cancels or opens the menu, F8 saves a bug report, and Shift aims by half tiles.", ui.Small)
	cell := func(i int) ui.Rect {
		column := r.Column(i/perColumn, 2, 40)
		return ui.Rect{X: column.X, Y: r.Y + float64(i%perColumn)*50, W: column.W, H: 42}
	}
	for i, b := range bindings {
		row, name := cell(i), s.keyName(action(i))
		if s.rebinding != nil && *s.rebinding == action(i) {
			name = "Press a key…"
		}
		if s.Key(b.id, row.Right(160, 8), name, ui.Timber) {
			s.rebinding = new(action(i))
		}
		s.Text(row, b.label, ui.Body)
	}
	if last := cell(len(bindings)); s.Button(last.Right(160, 0), "Reset all") {
		s.change(func(p *profile.Settings) { p.Keys = nil })
	}
}

func (s *settings) rebind() {
	if len(s.In.Keys) == 0 && !s.In.Pressed {
		return
	}
	if len(s.In.Keys) > 0 && !slices.Contains(reservedKeys, s.In.Keys[0]) {
		s.bind(*s.rebinding, s.In.Keys[0])
	}
	s.rebinding, s.In.Keys = nil, nil
}

func (s *settings) network(r ui.Rect) {
	s.Paragraph(r.Top(70, 8), strings.Join([]string{
		"These servers are asked only when you allow punching through routers.",
		"A STUN server tells the game its outside address. A TURN server relays a match when nothing else works;",
		"it cannot read or forge plays, and its password never leaves this machine except to log in to it.",
	}, " "), ui.Body.In(ui.Dim))
	r.W = 600
	row := func() ui.Rect { return r.Top(rowHeight, 10) }
	const limit = 255
	s.text(row(), ui.Field{Label: "STUN server", Hint: "host:port", Limit: limit, Private: true}, func(p *profile.Settings) *string { return &p.Network.STUN })
	s.text(row(), ui.Field{Label: "TURN relay", Hint: "host:port", Limit: limit, Private: true}, func(p *profile.Settings) *string { return &p.Network.TURN })
	s.text(row(), ui.Field{Label: "TURN user", Limit: limit, Private: true}, func(p *profile.Settings) *string { return &p.Network.TURNUser })
	s.text(row(), ui.Field{Label: "TURN password", Limit: limit, Secret: true}, func(p *profile.Settings) *string { return &p.Network.TURNPassword })
}
