package figure

// A move displaces a part about its pivot. The zero value is rest.
type move struct {
	turn          float64 // degrees, clockwise
	x, y          float64 // fractions of the figure's height
	wider, taller float64 // fractions of the part's size
}

func (m move) plus(o move, amount float64) move {
	return move{m.turn + o.turn*amount, m.x + o.x*amount, m.y + o.y*amount, m.wider + o.wider*amount, m.taller + o.taller*amount}
}

type visibility int

const (
	always visibility = iota
	whileShielded
	untilThrown
	whileSpinning
)

// A role says how a part answers each of the signals that drive a figure.
type role struct {
	breath  move    // times the slow wave of Idle
	stride  move    // times the wave of the gait
	lift    move    // times the half of that wave in which a foot is off the ground
	beat    move    // times the wingbeat
	pulled  move    // at the end of WindUp
	struck  move    // as the Strike lands
	rushing move    // in Charge and Leap
	limp    move    // in Stunned and Fall
	spin    float64 // degrees a cycle
	offbeat bool    // half a stride behind
	shown   visibility
	// grounded parts do not follow the body.
	grounded bool
}

// roles holds the values of data-role. A part with none is "base".
var roles = func() map[string]*role {
	base := &role{grounded: true}
	leg := role{stride: move{turn: 27}, lift: move{y: -0.045}, rushing: move{turn: 14}, grounded: true}
	offLeg := leg
	offLeg.offbeat = true
	return map[string]*role{
		"":        base,
		"base":    base,
		"body":    {breath: move{wider: -0.008, taller: 0.018}, stride: move{turn: 2}, limp: move{taller: -0.06}, grounded: true},
		"carried": {},
		"leg":     &leg,
		"off-leg": &offLeg,
		"head": {
			breath: move{turn: 1.5}, stride: move{turn: -3}, pulled: move{turn: -9, x: -0.015}, struck: move{turn: 8, x: 0.03},
			rushing: move{turn: 6}, limp: move{turn: 20, y: 0.02},
		},
		"ears": {breath: move{turn: 3}, stride: move{turn: 9}, pulled: move{turn: 12}, struck: move{turn: -20}, rushing: move{turn: -40}, limp: move{turn: -45}},
		"tail": {breath: move{turn: 4}, stride: move{turn: -9}, pulled: move{turn: 10}, struck: move{turn: -12}, rushing: move{turn: -16}, limp: move{turn: -18}},
		"flag": {breath: move{turn: 3, wider: 0.09}, stride: move{turn: 5, wider: 0.1}, limp: move{turn: -14}},
		// Wings are drawn raised. Those seen from the front swing down; one seen
		// from the side folds through its own root.
		"wing":      {beat: move{turn: -58, taller: -0.2}, limp: move{turn: -45}},
		"off-wing":  {beat: move{turn: 58, taller: -0.2}, limp: move{turn: 45}},
		"side-wing": {beat: move{turn: -8, taller: -1.85}, limp: move{turn: -35}},
		"arm":       {breath: move{turn: 3}, stride: move{turn: 18}, pulled: move{turn: -25}, struck: move{turn: 30}, limp: move{turn: 20}},
		"swing": {
			breath: move{turn: -2.5}, stride: move{turn: -8}, pulled: move{turn: -24, x: -0.03, y: -0.12}, struck: move{turn: 140, x: 0.2, y: 0.06},
			rushing: move{turn: -20}, limp: move{turn: -12, y: 0.03},
		},
		"thrust": {breath: move{turn: 1}, stride: move{turn: 2}, pulled: move{x: -0.11}, struck: move{x: 0.17}, limp: move{turn: 14}},
		"cast":   {breath: move{turn: 2}, stride: move{turn: 5}, pulled: move{turn: -16, y: -0.09}, struck: move{turn: 28, x: 0.04}, limp: move{turn: 25}},
		"bow":    {breath: move{turn: 1.5}, stride: move{turn: 5}, pulled: move{turn: -7, x: 0.02}, struck: move{turn: 5, x: 0.03}, limp: move{turn: 30}},
		"arrow":  {pulled: move{x: -0.12}, shown: untilThrown},
		"ammo":   {shown: untilThrown},
		"drum":   {breath: move{turn: 10}, stride: move{turn: 28}, pulled: move{turn: -40}, struck: move{turn: 35}, limp: move{turn: 30}},
		"off-drum": {
			breath: move{turn: -10}, stride: move{turn: -28}, pulled: move{turn: -40}, struck: move{turn: 35}, limp: move{turn: 30},
		},
		"shield": {breath: move{y: 0.006}, stride: move{turn: 4}, pulled: move{x: 0.03}, struck: move{turn: 12, y: 0.04}, limp: move{turn: 16, y: 0.04}, shown: whileShielded},
		"barrel": {pulled: move{turn: -5, wider: -0.08, taller: 0.1}, struck: move{turn: -9, x: -0.11}, limp: move{turn: 16}},
		"lever":  {pulled: move{turn: -17}, struck: move{turn: 68}, limp: move{turn: -10}},
		"glow":   {breath: move{wider: 0.05, taller: 0.05}, stride: move{wider: 0.06, taller: 0.06}, pulled: move{wider: 0.22, taller: 0.22}, struck: move{wider: 0.1, taller: 0.1}},
		// A quarter turn, so that a wheel with four-fold symmetry loops cleanly.
		"wheel": {spin: 90},
		"ball":  {shown: whileSpinning, grounded: true},
	}
}()

type gait int

const (
	fixedInPlace gait = iota
	walks
	plods
	hops
	flies
)

var gaits = map[string]gait{"": fixedInPlace, "fixed": fixedInPlace, "walk": walks, "plod": plods, "hop": hops, "fly": flies}

// An attack is what the whole figure does while its parts wind up and strike.
type attack struct {
	pulled, struck move
	spins          bool
}

var attacks = map[string]attack{
	"":      {},
	"lunge": {pulled: move{turn: -7, x: -0.04, taller: 0.03}, struck: move{turn: 7, x: 0.11, wider: 0.05, taller: -0.05}},
	"shoot": {pulled: move{turn: -5, taller: 0.03}, struck: move{turn: 4, x: 0.02, taller: -0.04}},
	"burst": {pulled: move{wider: 0.14, taller: -0.1}, struck: move{wider: 0.12, taller: 0.2}},
	"spin":  {pulled: move{turn: -8, wider: 0.06, taller: -0.2}, spins: true},
}
