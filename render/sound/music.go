package sound

// The loop is eight bars of eight steps in D Dorian: a plucked tune over a bass.
// Urgency quickens it and adds a drum.
const (
	rest        = -99
	stepsPerBar = 8
	calmStep    = sampleRate * 30 / 92 // samples in an eighth note
	urgentStep  = sampleRate * 30 / 126
)

var (
	bass = [...]int{-12, -12, -9, -14, -12, -7, -14, -12}
	tune = [len(bass)][stepsPerBar]int{
		{12, rest, 15, 17, 19, rest, 17, 15},
		{14, rest, 12, rest, 7, rest, rest, rest},
		{15, rest, 19, 22, 24, rest, 22, 19},
		{17, rest, 14, rest, 10, rest, 14, rest},
		{12, rest, 15, 17, 19, rest, 24, rest},
		{21, rest, 17, rest, 21, 19, 17, rest},
		{14, 17, 22, rest, 17, rest, 14, 10},
		{12, rest, rest, rest, rest, rest, 7, 10},
	}
)

// sequencer holds the rendered notes of the loop.
type sequencer struct {
	notes        map[int][]float32
	kick, shaker []float32
}

func newSequencer() sequencer {
	b := sequencer{
		notes:  map[int][]float32{},
		kick:   synthesise(partial{sine, 120, 45, 0, 0.16, 0.3}),
		shaker: synthesise(partial{noise, 9000, 6000, 0, 0.05, 0.05}),
	}
	for bar, root := range bass {
		for _, n := range append(tune[bar][:], root, root+7) {
			if n != rest && b.notes[n] == nil {
				b.notes[n] = synthesise(partial{pluck, pitch(n), pitch(n), 0, 0.9, 0.2})
			}
		}
	}
	return b
}

// step returns what starts to sound on a step of the loop. Rests are nil.
func (b *sequencer) step(n int, urgent bool) (sounds [3][]float32) {
	bar, beat := n/stepsPerBar%len(bass), n%stepsPerBar
	sounds[0] = b.notes[tune[bar][beat]]
	if beat%4 == 0 || urgent && beat%2 == 0 {
		sounds[1] = b.notes[bass[bar]+beat/4*7]
	}
	if urgent {
		sounds[2] = [][]float32{b.kick, b.shaker}[beat%2]
	}
	return sounds
}
