package replay

import (
	"fmt"

	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// Setup is all that is fixed before a match's first tick.
type Setup struct {
	RulesVersion int
	Pack         *pack.Pack
	Map          *pack.Map // for a generated map, the one that Seed gives
	Mode         pack.Mode
	Seed         uint32
	Names        [2]string
	Levels       [2]int32
}

// Rules returns the rules that the match is played by.
func (s *Setup) Rules() *sim.Rules {
	rules := s.Pack.Rules(s.Mode, s.Map)
	rules.Version = s.RulesVersion
	return rules
}

// Labels returns the players' names, made distinct if they are the same.
func (s *Setup) Labels() [2]string {
	if s.Names[0] == s.Names[1] {
		return [2]string{s.Names[0] + " 1", s.Names[1] + " 2"}
	}
	return s.Names
}

// Start returns the State at tick 0.
func (s *Setup) Start() *sim.State { return sim.NewState(s.Rules(), sim.NewSetup(s.Seed, s.Levels)) }

// Content names the pack, the map and the mode of a match. The texts are empty
// for what is built in.
type Content struct {
	PackID      string
	PackVersion int
	PackText    string
	MapID       string
	MapText     string
	Mode        string
}

// Load returns a Setup with the content compiled. A generated map awaits its seed.
func (c Content) Load() (s Setup, err error) {
	s.RulesVersion = sim.RulesVersion
	if c.PackText != "" {
		if s.Pack, err = pack.Parse([]byte(c.PackText)); err != nil {
			return s, fmt.Errorf("its card pack is unusable: %w", err)
		}
	} else if s.Pack = pack.Builtin(c.PackID, c.PackVersion); s.Pack == nil {
		return s, fmt.Errorf("it uses version %d of the pack %.40q, so %w", c.PackVersion, c.PackID, errNewer)
	}
	if c.MapText != "" {
		if s.Map, err = pack.ParseMap([]byte(c.MapText)); err != nil {
			return s, fmt.Errorf("its map is unusable: %w", err)
		}
	} else if s.Map, err = pack.BuiltinMap(c.MapID); err != nil {
		return s, fmt.Errorf("it uses the map %.40q, so %w", c.MapID, errNewer)
	}
	if s.Mode, err = s.Pack.Mode(c.Mode); err != nil || s.Mode.ID != c.Mode {
		return s, lie(fmt.Sprintf("its pack has no mode %.40q", c.Mode))
	}
	return s, nil
}

// MapPledge returns what signed terms hold for a map: its digest, or zero for
// a generated one, which is not known until the seed is.
func MapPledge(m *pack.Map) proof.Digest {
	if m.ID == pack.RandomMap {
		return proof.Digest{}
	}
	return proof.Digest(m.Digest)
}
