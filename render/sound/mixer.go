package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/ebitengine/oto/v3"
)

const (
	frameBytes = 8 // two float32 channels
	maxVoices  = 32
	cueGap     = sampleRate / 16 // the same cue again sooner would only be louder
)

type voice struct {
	samples []float32
	pan     float32 // 0 is left and 1 is right
	music   bool
}

// mixer sums the voices for the device. Until it is loaded, it takes no cues.
type mixer struct {
	mu             sync.Mutex
	device         *oto.Player // held, or the collector would stop it
	samples        [cues][]float32
	sequencer      sequencer
	effects, music float32
	urgent         bool

	voices         []voice
	now            int64 // in samples
	quietUntil     [cues]int64
	step, nextStep int
}

func (m *mixer) change(f func(*mixer)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f(m)
}

func (m *mixer) load(device *oto.Player) {
	var samples [cues][]float32
	for c, recipe := range recipes {
		samples[c] = synthesise(recipe...)
	}
	sequencer := newSequencer()
	m.change(func(m *mixer) { m.device, m.samples, m.sequencer = device, samples, sequencer })
}

func (m *mixer) cue(c Cue, pan float32) {
	// A crowd of small sounds must not shut out the interface or a falling tower.
	room := len(m.voices) < maxVoices || c < hit || c == collapse
	if m.samples[c] != nil && m.now >= m.quietUntil[c] && room {
		m.voices = append(m.voices, voice{samples: m.samples[c], pan: pan})
		m.quietUntil[c] = m.now + cueGap
	}
}

// Read fills p with whole frames.
func (m *mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	frames := len(p) / frameBytes
	for i := range frames {
		m.advanceMusic()
		var left, right float32
		for j := range m.voices {
			v := &m.voices[j]
			if len(v.samples) == 0 {
				continue
			}
			s := v.samples[0] * m.effects
			if v.music {
				s = v.samples[0] * m.music
			}
			left += s * (1 - v.pan)
			right += s * v.pan
			v.samples = v.samples[1:]
		}
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(limit(left)))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(limit(right)))
	}
	m.now += int64(frames)
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return len(v.samples) == 0 })
	return frames * frameBytes, nil
}

func (m *mixer) advanceMusic() {
	m.nextStep--
	if m.nextStep > 0 {
		return
	}
	for _, samples := range m.sequencer.step(m.step, m.urgent) {
		if samples != nil {
			m.voices = append(m.voices, voice{samples, 0.5, true})
		}
	}
	m.step++
	m.nextStep = calmStep
	if m.urgent {
		m.nextStep = urgentStep
	}
}

// limit leaves quiet sound nearly as it is, and bends any sum into (−1, 1).
func limit(v float32) float32 {
	v *= 1.5
	return v / float32(math.Sqrt(float64(1+v*v)))
}
