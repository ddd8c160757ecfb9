package scene

import (
	"errors"
	"slices"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/render/sound"
	"bridgehead/sim"
)

const (
	noCard = -1
	// A card can be queued while it is at most this much energy short.
	queueReach = 2
	// A play that the session has not shown after sentTime was not taken.
	sentTime = 500 * time.Millisecond
)

// hand is the player's cards, and the play being made with them.
type hand struct {
	chosen   int       // a place in the hand, or noCard
	aim      sim.Input // the grid point under the mouse or the keys' cursor
	aiming   bool      // that point is in the arena
	byKeys   bool
	dragging bool
	queued   *sim.Input // waiting for energy

	sent   []sim.Input // given to the session, which has yet to show them
	sentAt time.Time

	refusal   string
	refusedAt time.Time
}

func newHand() hand { return hand{chosen: noCard, aim: sim.Input{X: 22, Y: 18}} }

func (b *battle) me() *sim.Player { return &b.pic.Now.Sides[b.seat].Player }

func (b *battle) cardIn(slot int32) sim.Card { return b.pic.Decks[b.seat][slot] }

func (b *battle) cost(slot int32) int32 {
	return b.rules.Content.Units(b.rules.Content.Kinds[b.cardIn(slot).Kind].Cost)
}

// onTheirWay returns the plays that have been made and have not landed.
func (b *battle) onTheirWay() []sim.Input {
	h := &b.hand
	plays := slices.DeleteFunc(slices.Clone(b.pic.Pending), func(in sim.Input) bool { return in.Seat != b.seat || in.Slot == sim.Resign })
	h.sent = slices.DeleteFunc(h.sent, func(in sim.Input) bool {
		shown := slices.ContainsFunc(plays, func(p sim.Input) bool { return p.Slot == in.Slot })
		return shown || !slices.Contains(b.me().Order[:sim.HandSize], in.Slot) || b.Now.Sub(h.sentAt) > sentTime
	})
	return append(plays, h.sent...)
}

// spare returns the energy that is not held for plays on their way.
func (b *battle) spare() int32 {
	energy := b.me().Energy
	for _, in := range b.onTheirWay() {
		energy -= b.cost(in.Slot)
	}
	return max(energy, 0)
}

func (b *battle) committed(slot int32) bool {
	return slices.ContainsFunc(b.onTheirWay(), func(in sim.Input) bool { return in.Slot == slot })
}

func (b *battle) playHand(area, bar ui.Rect) {
	h := &b.hand
	if b.pic.Result != nil {
		h.chosen, h.queued = noCard, nil
	} else if !b.emotes.open {
		b.choose(bar)
		b.takeAim(area)
		b.release(area)
	}
	if q := h.queued; q != nil && b.spare() >= b.cost(q.Slot) {
		h.queued = nil
		b.send(*q)
	}
	for _, e := range b.pic.Events {
		if e.Type == sim.Refused && e.Seat == b.seat {
			b.refuse(e.Why.String())
		}
	}
	b.drawPlays()
	b.drawHand(bar)
}

func (b *battle) choose(bar ui.Rect) {
	h := &b.hand
	for i, slot := range b.me().Order[:sim.HandSize] {
		clicked := b.In.Pressed && cardRect(bar, i).Contains(b.In.Mouse)
		if !clicked && !b.does(firstCard+action(i)) || b.committed(slot) {
			continue
		}
		if h.queued != nil && h.queued.Slot == slot {
			h.queued = nil
		}
		h.chosen, h.dragging = i, clicked
		// With the mouse away from the arena the keys aim, from somewhere that will do.
		if h.byKeys = !clicked && (h.byKeys || !h.aiming); h.byKeys &&
			b.rules.Placeable(&b.pic.Now, b.chosenPlay(), &b.rules.Content.Kinds[b.cardIn(slot).Kind]) != sim.Allowed {
			h.aim = newHand().aim
		}
		b.sound.Play(sound.Pick)
	}
	if (h.chosen != noCard || h.queued != nil) && (b.In.RightHit || b.In.Back()) {
		h.chosen, h.queued, h.dragging = noCard, nil, false
	}
}

func (b *battle) takeAim(area ui.Rect) {
	h := &b.hand
	dx, dy := b.In.Axis(b.key(aimLeft), b.key(aimRight)), b.In.Axis(b.key(aimUp), b.key(aimDown))
	stride := either[int32](b.In.Shift, 1, 2)
	pos, inside := b.field.ToArena(b.Pixel(b.In.Mouse))
	switch {
	case dx != 0 || dy != 0:
		h.aim.X, h.aim.Y = h.aim.X+stride*int32(dx), h.aim.Y+stride*int32(dy)
		h.aim, h.byKeys = h.aim.At(h.aim.Pos()), true
	case b.In.Moved || b.In.Pressed:
		h.byKeys = false
	}
	if h.aiming = h.byKeys || inside && area.Contains(b.In.Mouse); h.aiming && !h.byKeys {
		h.aim = h.aim.At(pos)
	}
}

// release plays the chosen card at the end of a drag, on a click, or by key.
func (b *battle) release(area ui.Rect) {
	h := &b.hand
	inArena := area.Contains(b.In.Mouse)
	byKey := b.does(place) || b.In.Enter()
	dropped := h.dragging && b.In.Released && inArena
	if b.In.Released {
		h.dragging = false
	}
	switch {
	case h.chosen == noCard:
	case byKey && !h.aiming:
		h.byKeys = true // show where it would go first
	case byKey || dropped || b.In.Pressed && inArena:
		b.try(b.chosenPlay())
	}
}

func (b *battle) chosenPlay() sim.Input {
	in := b.hand.aim
	in.Seat, in.Slot = b.seat, b.me().Order[b.hand.chosen]
	return in
}

// judge says why a play cannot be made or queued, or returns "".
func (b *battle) judge(in sim.Input) string {
	why := b.rules.Legal(&b.pic.Now, in, b.cardIn(in.Slot))
	switch {
	case !b.hand.aiming:
		return sim.OutsideArena.String()
	case why != sim.Allowed && why != sim.NoEnergy:
		return why.String()
	case b.cost(in.Slot)-b.spare() > b.rules.Content.Units(queueReach):
		return sim.NoEnergy.String()
	case b.tutorial != nil:
		return b.tutorial.judge(b, in)
	}
	return ""
}

func (b *battle) try(in sim.Input) {
	h := &b.hand
	if why := b.judge(in); why != "" {
		b.refuse(why)
		return
	}
	if h.chosen, h.refusedAt = noCard, (time.Time{}); b.spare() >= b.cost(in.Slot) && b.pic.Clock >= 0 {
		b.send(in)
	} else {
		h.queued = &in
		b.sound.Play(sound.Pick)
	}
}

func (b *battle) send(in sim.Input) {
	b.hand.sent, b.hand.sentAt = append(b.hand.sent, in), b.Now
	b.match.Play(in)
	b.sound.Play(either(b.rules.Content.Kinds[b.cardIn(in.Slot).Kind].Class == sim.Spell, sound.Cast, sound.Deploy))
}

func (b *battle) refuse(why string) {
	b.hand.refusal, b.hand.refusedAt = match.Sentence(errors.New(why)), b.Now
	b.sound.Play(sound.Refuse)
}
