package figure

import "math"

// A stance is the part of a Pose that moves a figure. The maths here is free
// of Ebitengine, so that tests can compose figures with no display.
type stance struct {
	action     Action
	phase      float64
	flinch     float64
	unshielded bool
}

// A motion is a stance reduced to the signals that roles respond to.
type motion struct {
	whole                         move // of the entire figure, about its feet
	breath, stride, lift, beat    float64
	pulled, struck, rushing, limp float64
	cycles                        float64 // for wheels
	ballTurn                      float64 // degrees
	thrown, spinning              bool
	opacity                       float64
}

// A layout places each part of a drawing, in the drawing's units.
type layout struct {
	place   [maxParts]matrix
	hidden  [maxParts]bool
	opacity float64
}

// arrange fills l with d in stance s, transformed by view.
func (d *drawing) arrange(s stance, view matrix, l *layout) {
	m := d.motion(s)
	height := d.height()
	root := view.Mult(m.whole.about(point{}, height))
	var local [maxParts]matrix
	for i := range d.parts {
		p := &d.parts[i]
		local[i] = m.drive(p.role).about(p.pivot, height)
		l.hidden[i] = m.hides(p.role, s.unshielded)
	}
	for i := range d.parts {
		place := local[i]
		for up := d.parts[i].parent; up != noParent; up = d.parts[up].parent {
			place = local[up].Mult(place)
		}
		l.place[i] = root.Mult(place)
	}
	l.opacity = m.opacity
}

func (d *drawing) motion(s stance) motion {
	m := motion{opacity: 1, cycles: s.phase}
	progress := clamp01(s.phase)
	wave, quarter := math.Sincos(2 * math.Pi * s.phase)
	flaps := 2.0
	switch s.action {
	case Idle:
		m.breath = wave
	case Walk:
		m.travel(d.gait, wave, quarter)
		flaps = 1
	case Charge:
		m.travel(hops, 1.3*wave, quarter)
		m.rushing = 1
		m.whole = move{turn: 5, wider: 0.06, taller: -0.04}.plus(m.whole, 0.5)
	case Leap:
		m.rushing = math.Sin(math.Pi * progress)
		m.stride = 1.4 * m.rushing
		m.whole = move{turn: lerp(-25, 40, progress), wider: -0.08, taller: 0.1}
		m.whole = move{}.plus(m.whole, math.Sqrt(max(0, m.rushing)))
	case WindUp:
		m.pulled = ease(progress)
		flaps = 1
	case Strike:
		const landing = 1.0 / 6
		swing := clamp01(progress / landing)
		m.pulled, m.struck = 1-swing, swing*(1-ease((progress-0.3)/0.7))
		m.thrown = progress < 0.85
		m.spinning, m.ballTurn = d.attack.spins && progress < 0.85, 600*progress
		flaps = 1
	case Stunned:
		m.limp, m.cycles, flaps = 1, 0, 0
		m.whole.turn = 5 * wave
		if d.gait == fixedInPlace {
			m.whole = move{x: 0.01 * wave}
		}
	case Fall:
		m.fall(d, progress)
		flaps = 0
	}
	if d.gait == flies {
		// The beat skips its middle, where a folding wing is edge-on and vanishes.
		up := math.Cos(2 * math.Pi * flaps * s.phase)
		m.beat = 0.5 - (0.55*up+math.Copysign(0.45, up))/2
		m.whole.y -= 0.02 * (1 - up)
	}
	if !m.spinning {
		amount := 1.0
		if d.gait == fixedInPlace {
			amount, m.whole.turn = 0.3, m.whole.turn*0.3
		}
		m.whole = m.whole.plus(d.attack.pulled, m.pulled*amount).plus(d.attack.struck, m.struck*amount)
		m.whole = m.whole.plus(move{turn: -4, wider: 0.04, taller: -0.05}, s.flinch*amount)
	}
	return m
}

func (m *motion) travel(g gait, wave, quarter float64) {
	m.stride, m.lift = wave, -quarter
	switch g {
	case walks:
		m.whole = move{turn: 3, y: -0.035 * math.Abs(quarter)}
	case plods:
		m.stride *= 0.65
		m.whole = move{turn: 1.2 * wave, y: -0.012 * math.Abs(quarter)}
	case hops:
		m.whole = move{turn: 2 + 4*quarter, y: -0.13 * max(0, wave), wider: -0.04 * wave, taller: 0.06 * wave}
	case flies:
		m.stride *= 0.5
		m.whole = move{turn: 6}
	case fixedInPlace:
		m.breath, m.stride, m.lift = wave, 0, 0
	}
}

func (m *motion) fall(d *drawing, progress float64) {
	down := ease(progress / 0.6)
	m.limp, m.cycles, m.opacity = down, 0, 1-ease((progress-0.6)/0.4)
	bounce := -0.16 * math.Sin(math.Pi*down)
	switch {
	case d.gait == fixedInPlace:
		m.whole = move{x: 0.02 * math.Sin(40*progress), wider: 0.08 * down, taller: -0.3 * down}
	case d.gait == plods:
		m.whole = move{y: bounce / 2, wider: 0.06 * down, taller: -0.2 * down}
	case d.bounds.width() > 1.3*d.height():
		// Toppling would stand a long figure on its tail, so it rolls belly up.
		m.whole = move{turn: -175 * down, y: bounce - 0.8*down}
	default:
		m.whole = move{turn: -85 * down, x: 0.25 * down, y: bounce - 0.15*down}
	}
}

// drive returns the move that these signals give a part with role r.
func (m *motion) drive(r *role) move {
	stride, lift := m.stride, m.lift
	if r.offbeat {
		stride, lift = -stride, -lift
	}
	v := move{turn: r.spin * m.cycles}
	if r.shown == whileSpinning {
		v.turn = m.ballTurn
	}
	v.add(&r.breath, m.breath)
	v.add(&r.stride, stride)
	v.add(&r.lift, max(0, lift))
	v.add(&r.beat, m.beat)
	v.add(&r.pulled, m.pulled)
	v.add(&r.struck, m.struck)
	v.add(&r.rushing, m.rushing)
	v.add(&r.limp, m.limp)
	return v
}

// add skips a silent signal. Most are, and this runs for every part on screen.
func (m *move) add(o *move, amount float64) {
	if amount != 0 {
		*m = m.plus(*o, amount)
	}
}

func (m *motion) hides(r *role, unshielded bool) bool {
	return m.spinning != (r.shown == whileSpinning) ||
		r.shown == whileShielded && unshielded ||
		r.shown == untilThrown && m.thrown
}

func (m move) about(pivot point, height float64) matrix {
	sin, cos := math.Sincos(m.turn * math.Pi / 180)
	t := matrix{A: cos * (1 + m.wider), B: sin * (1 + m.wider), C: -sin * (1 + m.taller), D: cos * (1 + m.taller)}
	t.E = pivot.x + m.x*height - t.A*pivot.x - t.C*pivot.y
	t.F = pivot.y + m.y*height - t.B*pivot.x - t.D*pivot.y
	return t
}
