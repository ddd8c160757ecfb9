package scene

import (
	"fmt"
	"math"
	"slices"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/fixed"
	"bridgehead/sim/pack"
)

// lesson is one step of the tutorial: perhaps an attack, and the card that answers it.
type lesson struct {
	title, waiting, text, after string
	attack                      string    // the opponent's card, if any
	from                        sim.Input // where it is played, in the opponent's frame
	line                        float64   // the match stops when the attack has come this far left
	card                        string
	spot                        func(attacker fixed.Vec) fixed.Vec
}

func tiles(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.Num(x * 1024), Y: fixed.Num(y * 1024)} }

func fixedSpot(x, y float64) func(fixed.Vec) fixed.Vec {
	return func(fixed.Vec) fixed.Vec { return tiles(x, y) }
}

func ahead(by float64) func(fixed.Vec) fixed.Vec {
	return func(attacker fixed.Vec) fixed.Vec { return attacker.Sub(tiles(by, 0)) }
}

var lessons = []lesson{
	{
		title: "Deploy", card: "badger", spot: fixedSpot(12, 3.5),
		text:  "Drag the Badger Guard onto the marked spot, or click the card and then the spot.",
		after: "Troops fight by themselves. They cross a bridge and go for the nearest tower.",
	},
	{
		title: "Energy", card: "tortoise", spot: fixedSpot(9.5, 3.5),
		waiting: "Each card costs the energy in its gold circle. The bar under your cards refills by itself: wait until it shows 5.",
		text:    "Now you can afford the Siege Tortoise. Send it after the badger.",
		after:   "The tortoise ignores troops and goes for buildings. A full bar wastes energy, so keep spending.",
	},
	{
		title: "Counter a push", attack: "bear", from: sim.Input{X: 26, Y: 7}, line: 13.5, card: "mice", spot: ahead(1.5),
		waiting: "Your opponent is saving up for something big. Watch the lower bridge, and keep your energy.",
		text:    "A Brown Bear! It swats one foe at a time, so drop the Mouse Rabble on it.",
		after:   "Three energy has answered seven, with your tower's help. Every card has a cheaper counter.",
	},
	{
		title: "Cast a spell", attack: "mice", from: sim.Input{X: 16, Y: 29}, line: 19, card: "thorns", spot: ahead(1.5),
		waiting: "Now it is their turn to send a swarm. Watch the upper lane.",
		text:    "Spells land anywhere, a second after you cast them. Aim the Thorn Volley just ahead of the mice.",
		after:   "Splash beats a swarm. Spells do little to towers, but can finish one off.",
	},
	{
		title: "Pull with a building", attack: "tortoise", from: sim.Input{X: 26, Y: 7}, line: 16, card: "turret", spot: fixedSpot(11, 10),
		waiting: "A tortoise of theirs is coming for your lower tower. Let it reach the bridge.",
		text:    "It goes for the nearest building it can see. Build the Acorn Turret in the middle to pull it aside.",
		after:   "It turned! Now it walks the long way, under fire from your towers and the turret.",
	},
}

// Each deck is in the order that its cards are drawn in.
var tutorialDecks = [2][sim.DeckSize]string{
	{"badger", "tortoise", "mice", "thorns", "turret", "boar", "squirrels", "boulder"},
	{"bear", "mice", "tortoise", "badger", "toad", "bats", "fox", "owl"},
}

// afterTicks is how long each lesson's moral stays up while it plays out.
const afterTicks = 9 * sim.TicksPerSecond

// tutorial leads an ordinary match through the lessons. It plays the other seat
// itself, and stops the clock while the player has something to do.
type tutorial struct {
	lesson   int
	attacked bool
	asking   bool
	spot     fixed.Vec
	doneAt   sim.Tick // when the lesson's card was played; zero before that
	towers   int      // felled when the last lesson ended
}

func (a *App) startTutorial() {
	p := pack.Standard()
	terms := match.Terms{Pack: p, Levels: [2]int32{pack.DefaultLevel, pack.DefaultLevel}}
	terms.Map, _ = pack.BuiltinMap(pack.DefaultMap)
	terms.Mode, _ = p.Mode(pack.DefaultMode)
	o := match.Offline{Setup: terms.Setup(1, [2]string{a.name(), "Old Badger"})}
	start := o.Setup.Start()
	for seat, ids := range tutorialDecks {
		for i, id := range ids {
			o.Decks[seat][start.Sides[seat].Player.Order[i]], _ = p.Card(id)
		}
	}
	b := newLocalBattle(a, match.Start(o, 0, 0, a.unrecorded()))
	b.tutorial = new(tutorial)
	b.rematch = func() {
		s := newSetup(a)
		s.level = bot.Easy
		a.replace(s.battle())
	}
	a.push(b)
}

func slotOf(b *battle, seat sim.Seat, id string) int32 {
	card, _ := b.setup.Pack.Card(id)
	return int32(slices.Index(b.pic.Decks[seat][:], card))
}

// judge holds the player to the lesson, and returns why a play does not suit it.
func (t *tutorial) judge(b *battle, in sim.Input) string {
	switch {
	case t.lesson == len(lessons):
		return ""
	case !t.asking:
		return "wait a moment"
	case in.Slot != slotOf(b, 0, lessons[t.lesson].card):
		return "use the marked card this time"
	case in.Pos().Sub(t.spot).Len() > 2*fixed.One:
		return "a little nearer the marked spot"
	}
	return ""
}

// cue returns where the lesson's attacker is, once it is time to answer it.
func (t *tutorial) cue(b *battle, l *lesson) (attacker fixed.Vec, due bool) {
	if l.attack == "" {
		return attacker, true
	}
	attack := l.from
	attack.Seat, attack.Slot = 1, slotOf(b, 1, l.attack)
	if !t.attacked && b.rules.Legal(&b.pic.Now, attack, b.pic.Decks[1][attack.Slot]) == sim.Allowed {
		t.attacked = true
		b.match.Play(attack)
	}
	var sum fixed.Vec
	var n fixed.Num
	for _, u := range b.pic.Now.Sides[1].UsedUnits() {
		if u.ID != 0 && u.Slot == attack.Slot {
			sum, n = sum.Add(sim.Flip(u.Pos)), n+1
		}
	}
	if n == 0 { // not yet here, or already dealt with
		return tiles(l.line, 9), b.pic.Now.Sides[1].Player.Deck[attack.Slot].Kind != 0
	}
	return sum.Scale(1, n), sum.X/n <= tiles(l.line, 0).X
}

// advance moves the lesson on, and returns what to tell the player.
func (t *tutorial) advance(b *battle) string {
	l, now := &lessons[t.lesson], b.pic.Now.Tick
	slot := slotOf(b, 0, l.card)
	switch {
	case t.doneAt > 0:
		if now > t.doneAt+afterTicks {
			*t = tutorial{lesson: t.lesson + 1, towers: b.pic.Now.Score()[0]}
		}
		return l.after
	case t.asking && b.committed(slot):
		t.asking, t.doneAt = false, now+1
		b.local.Pause(false)
	case !t.asking:
		attacker, due := t.cue(b, l)
		if !due || b.spare() < b.cost(slot) {
			return l.waiting
		}
		t.asking, t.spot = true, l.spot(attacker)
		b.local.Pause(true)
		b.log.Info("lesson", "card", l.card)
	}
	return l.text
}

func (t *tutorial) frame(b *battle, area ui.Rect) {
	if b.pic.Result != nil {
		return
	}
	title, text := "Your turn", "The field is yours. Play any cards you like, and bring down one of the towers still standing, or the keep."
	if t.lesson < len(lessons) {
		title = fmt.Sprintf("%d of %d: %s", t.lesson+1, len(lessons), lessons[t.lesson].title)
		text = t.advance(b)
	} else if b.pic.Now.Score()[0] > t.towers {
		b.match.Play(sim.Input{Seat: 1, Slot: sim.Resign})
	}
	// Over the woods and between the towers, where it hides no fight.
	r := ui.Rect{X: area.Middle().X - 280, Y: area.Y + 2, W: 560, H: 80}
	b.Box(r, 10, ui.Bark)
	r = r.Centred(r.W-28, r.H-12)
	b.Text(r.Top(24, 0), title, ui.Heading.Sized(18))
	b.Paragraph(r, text, ui.Body.Sized(16))
	if b.shortcut(ui.Rect{X: b.Canvas.W - 164, Y: b.Canvas.H - 46, W: 150, H: 32}, "Skip tutorial", "") {
		b.later = b.leave
	}
	if t.asking {
		t.point(b)
	}
}

// point marks the card to play and the place to play it.
func (t *tutorial) point(b *battle) {
	bob := 0.0
	if !b.settings.ReducedMotion {
		bob = 5 * math.Sin(float64(b.Now.UnixMilli()%1000)*2*math.Pi/1000)
	}
	arrow := func(at ui.Point) {
		b.Text(at.Around(60, 40).Shift(0, bob), "▼", ui.Heading.Centre().Sized(34).Outlined())
	}
	spot := b.Point(b.field.ToScreen(t.spot))
	b.icon(spot.Around(44, 44), "target")
	bar := b.Canvas
	place := slices.Index(b.me().Order[:sim.HandSize], slotOf(b, 0, lessons[t.lesson].card))
	if card := cardRect(bar.Bottom(bottomBar, 0), place); b.hand.chosen != place {
		arrow(ui.Point{X: card.Middle().X, Y: card.Y - 26})
	} else {
		arrow(ui.Point{X: spot.X, Y: spot.Y - 44})
	}
}
