package match

import (
	"errors"
	"fmt"
	"slices"

	"bridgehead/game/internal/disk"
	"bridgehead/game/replay"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// Terms is the match that a host offers.
type Terms struct {
	Pack   *pack.Pack
	Map    *pack.Map
	Mode   pack.Mode
	Levels [2]int32 // the host's, then the guest's
	Speed  int      // times faster than life; more than 1 only without windows
}

func (t *Terms) offer() lockstep.Offer {
	o := lockstep.Offer{
		Pack: lockstep.Content{ID: t.Pack.ID, Version: int32(t.Pack.Version), Digest: proof.Digest(t.Pack.Digest)},
		Map:  lockstep.Content{ID: t.Map.ID, Digest: replay.MapPledge(t.Map)},
		Mode: t.Mode.ID, Levels: t.Levels, Speed: int32(max(t.Speed, 1)),
	}
	if !t.Pack.IsBuiltin() {
		o.Pack.Text = t.Pack.Text
	}
	if !t.Map.IsBuiltin() {
		o.Map.Text = t.Map.Text
	}
	return o
}

// termsOf compiles an offer, and holds it to its digests.
func termsOf(o lockstep.Offer) (*Terms, error) {
	setup, err := replay.Content{
		PackID: o.Pack.ID, PackVersion: int(o.Pack.Version), PackText: o.Pack.Text, MapID: o.Map.ID, MapText: o.Map.Text, Mode: o.Mode,
	}.Load()
	switch {
	case err != nil:
	case proof.Digest(setup.Pack.Digest) != o.Pack.Digest || replay.MapPledge(setup.Map) != o.Map.Digest:
		err = errors.New("its cards or its map differ from this build's; both players need the same release")
	case slices.Min(o.Levels[:]) < 1 || slices.Max(o.Levels[:]) > pack.MaxLevel:
		err = errors.New("its levels are out of range")
	default:
		return &Terms{setup.Pack, setup.Map, setup.Mode, o.Levels, int(o.Speed)}, nil
	}
	return nil, fmt.Errorf("the host's match cannot be played: %w", err)
}

// table lays out the match that an agreement on these terms gives.
func (t *Terms) table(a *proof.Agreement) *table {
	seed, _ := a.Lot()
	seated := a.Seated()
	setup := t.Setup(seed, [2]string{seated[0].Name, seated[1].Name})
	setup.Levels = [2]int32{seated[0].Level, seated[1].Level}
	tab := newTable(setup)
	tab.trace = new(replay.Trace)
	return tab
}

// Setup returns the match that the terms and a seed give, with Levels by seat.
func (t *Terms) Setup(seed uint32, names [2]string) replay.Setup {
	return replay.Setup{
		RulesVersion: sim.RulesVersion, Pack: t.Pack, Map: t.Map.For(seed), Mode: t.Mode, Seed: seed, Names: names, Levels: t.Levels,
	}
}

// ReadContent reads a pack or a map file, unless it is too large to be one.
func ReadContent(path string) ([]byte, error) { return disk.Read(path, pack.MaxSize) }
