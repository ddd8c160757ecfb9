package pack

import (
	"fmt"
	"strings"

	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// Stat is one line of a card's description.
type Stat struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// ratio writes num÷den to two decimals at most.
func ratio(num, den int64) string {
	hundredths := (200*num + den) / (2 * den)
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%02d", hundredths/100, hundredths%100), "0"), ".")
}

func points(n fixed.Num) string {
	return fmt.Sprint((int64(n) + int64(fixed.One)/2) / int64(fixed.One))
}
func tiles(n fixed.Num) string  { return ratio(int64(n), int64(fixed.One)) }
func seconds(t sim.Tick) string { return ratio(int64(t), sim.TicksPerSecond) + " s" }

type description []Stat

func (d *description) add(applies bool, name, value string) {
	if applies {
		*d = append(*d, Stat{name, value})
	}
}

// Describe lists what a card does, with its numbers after its trait and a level.
func (p *Pack) Describe(card sim.Card, level int32) []Stat {
	var d description
	k, s := &p.Content.Kinds[card.Kind], p.Content.Fold(card, level)
	atLevel := func(n fixed.Num) fixed.Num { return n.Percent(p.Content.Levels[level-1]) }
	brood := func(b sim.Brood) string { return fmt.Sprintf("%d × %s", b.Count, p.Kinds[b.Kind].Name) }
	a, burst := &k.Attack, &k.Burst
	if k.Class == sim.Spell {
		waves := ""
		if burst.Pulses > 1 {
			waves = fmt.Sprint(" × ", burst.Pulses)
		}
		d.add(s.Damage > 0, "Damage", points(s.Damage)+waves)
		d.add(s.Damage > 0, "To towers", points(s.Damage.Percent(burst.TowerPercent))+waves)
		d.add(s.Heal > 0, "Heals", points(s.Heal)+waves)
		d.add(s.Reach > 0, "Radius", tiles(s.Reach))
		d.add(burst.Pulses > 1, "Lasts", seconds(burst.Interval*sim.Tick(burst.Pulses-1)))
		d.add(burst.Brood.Count > 0, "Summons", brood(burst.Brood))
		d.effects(&burst.Blow)
		return d
	}

	targets := [...]string{sim.Ground: "ground", sim.Air: "air", sim.Ground | sim.Air: "ground and air"}[a.Hits]
	if k.HuntsBuildings {
		targets = "buildings only"
	}
	d.add(k.Count > 1, "Count", fmt.Sprint(k.Count))
	d.add(true, "Health", points(s.Health))
	d.add(s.Shield > 0, "Shield", points(s.Shield))
	d.add(s.Damage > 0, "Damage", points(s.Damage))
	d.add(a.RampTicks > 0, "Grows to", points(s.Damage.Percent(100+a.RampPercent))+" in "+seconds(a.RampTicks))
	d.add(s.Damage > 0 && !a.Spent, "Strikes every", ratio(int64(s.Period), 100*sim.TicksPerSecond)+" s")
	d.add(s.Damage > 0, "Hits", targets)
	d.add(s.Damage > 0 && a.MinRange == 0, "Range", tiles(s.Reach))
	d.add(a.MinRange > 0, "Range", tiles(a.MinRange)+" to "+tiles(s.Reach))
	d.add(a.Radius > 0, "Splash", tiles(a.Radius))
	d.effects(&a.Blow)
	d.add(s.Speed > 0, map[sim.Layer]string{sim.Ground: "Speed", sim.Air: "Flying speed"}[k.Layer], ratio(int64(s.Speed)*sim.TicksPerSecond, int64(fixed.One)))
	d.add(k.Charge.Distance > 0, "Charge", points(s.Damage.Percent(k.Charge.DamagePercent)))
	d.add(k.Leap.Distance > 0, "Leaps", tiles(k.Leap.Distance))
	d.add(k.Aura.Heal > 0, "Heals", points(atLevel(k.Aura.Heal))+" every "+seconds(k.Aura.Period))
	d.add(k.Aura.Damage > 0, "Burns", points(atLevel(k.Aura.Damage))+" every "+seconds(k.Aura.Period))
	d.add(k.Aura.Haste > 0, "Hastens by", fmt.Sprint(p.Content.Tuning.HastePercent-100, "%"))
	d.add(k.Spawner.Count > 0, "Sends", brood(k.Spawner.Brood)+" / "+seconds(k.Spawner.Period))
	d.add(k.Income.Energy > 0, "Energy", fmt.Sprint(k.Income.Energy, " every ", seconds(k.Income.Period)))
	d.add(burst.Damage > 0, "Bomb", points(atLevel(burst.Damage)))
	d.add(burst.Brood.Count > 0, "Leaves", brood(burst.Brood))
	d.add(k.Lifetime > 0, "Lasts", seconds(k.Lifetime))
	return d
}

func (d *description) effects(b *sim.Blow) {
	d.add(b.Knockback > 0, "Knockback", tiles(b.Knockback))
	d.add(b.Stun > 0, "Stuns", seconds(b.Stun))
	d.add(b.Slow > 0, "Slows", seconds(b.Slow))
	d.add(b.Haste > 0, "Hastens", seconds(b.Haste))
}
