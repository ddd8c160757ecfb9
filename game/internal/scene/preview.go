package scene

import (
	"image"

	"bridgehead/game/internal/ui"
	"bridgehead/render"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// previewTicks is how long a card's little fight runs before it starts again.
const previewTicks = 9 * sim.TicksPerSecond

// preview shows a card in a fight at a bridge, on the ordinary simulation.
type preview struct {
	card      sim.Card
	sim       *sim.Sim
	field     *render.Field
	prev, now sim.State
	clock     float64 // in ticks
}

func (p *preview) close() {
	if p.field != nil {
		p.field.Dispose()
	}
}

// sparring returns a pack's cheapest sturdy ground troop and its most numerous one.
func sparring(p *pack.Pack) (sturdy, swarm sim.Card) {
	kinds := p.Content.Kinds
	for _, id := range p.Cards() {
		if k := &kinds[id]; k.Class == sim.Troop && k.Layer == sim.Ground && !k.HuntsBuildings {
			if sturdy.Kind == 0 || k.Cost <= 3 && k.Health > kinds[sturdy.Kind].Health {
				sturdy.Kind = id
			}
			if k.Count > kinds[swarm.Kind].Count {
				swarm.Kind = id
			}
		}
	}
	return sturdy, swarm
}

func (p *preview) restart(content *pack.Pack) {
	rules, k := p.sim.Rules(), &content.Content.Kinds[p.card.Kind]
	p.now, p.clock = *sim.NewState(rules, sim.NewSetup(1, [2]int32{pack.DefaultLevel, pack.DefaultLevel})), 0
	p.field.Clear()
	play := func(seat sim.Seat, place int, card sim.Card, x, y int32) {
		player := &p.now.Sides[seat].Player
		in := sim.Input{Tick: p.now.Tick, Seat: seat, Slot: player.Order[place], X: x, Y: y}
		player.Energy = content.Content.Units(content.Content.Tuning.MaxEnergy)
		p.field.Notice(p.sim.Step(&p.now, sim.Turn{Inputs: []sim.Input{in}, Openings: []sim.Opening{{Seat: seat, Slot: in.Slot, Card: card}}}))
	}
	for seat := range p.now.Sides {
		for i := range sim.Towers {
			p.now.Sides[seat].Buildings[i].Wait = 2 * previewTicks // the towers stay out of it
		}
	}
	foe, swarm := sparring(content)
	if k.Attack.Radius > 0 || k.Class == sim.Spell && k.Burst.Damage > 0 {
		foe = swarm
	}
	play(1, 0, foe, 25, 29)
	switch {
	case k.Class != sim.Spell:
		play(0, 0, p.card, 24, 7)
	case k.Burst.Damage > 0 || k.Burst.Brood.Count > 0:
		play(0, 0, p.card, 38, 7)
	default:
		play(0, 1, foe, 29, 7)
		play(0, 0, p.card, 33, 7)
	}
	p.prev = p.now
}

func (p *preview) frame(a *App, r ui.Rect, content *pack.Pack, card sim.Card) {
	if p.sim == nil {
		crossing, _ := pack.BuiltinMap(pack.DefaultMap)
		p.sim = sim.New(content.Rules(matchModes(content)[0], crossing))
		p.field = render.NewField(render.Stage{Rules: p.sim.Rules(), Art: content.Art, Look: crossing.Look})
	}
	if card != p.card || p.now.Tick > previewTicks || p.now.Over() {
		p.card = card
		p.restart(content)
	}
	for p.clock += a.Delta * sim.TicksPerSecond; p.clock >= 1; p.clock-- {
		p.prev = p.now
		p.field.Notice(p.sim.Step(&p.now, sim.Turn{}))
	}
	a.Fill(r, 4, ui.Ink)
	p.field.SetView(render.View{Bounds: a.Pixels(r.Inset(2)), Palette: a.palette(), ReducedMotion: a.settings.ReducedMotion, Focus: image.Rect(10, 1, 22, 6)})
	p.field.Advance(a.Delta)
	p.field.Draw(a.Screen, &p.prev, &p.now, p.clock)
}
