package lockstep

import (
	"cmp"
	"errors"
	"slices"

	"bridgehead/net/internal/wire1"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// maxUncompared is more checkpoints than an honest peer can be ahead by.
const maxUncompared = 8

func (x *exchange1) checkpoint(tick sim.Tick) proof.Checkpoint {
	c := proof.Checkpoint{Tick: tick, Hash: x.m.hashes[tick], Chain: x.chains[tick]}
	c.Sign(x.m.key, x.id(), x.m.Seat())
	return c
}

// sendCheckpoints sends those that the peer has not been sent.
func (x *exchange1) sendCheckpoints() {
	first, _ := slices.BinarySearch(x.ownCheckpoints, x.lastSent+1)
	for _, tick := range x.ownCheckpoints[first:] {
		x.send(&wire1.Checkpoint{Life: x.life, Checkpoint: wire1.SignedHash(x.checkpoint(tick))})
		x.lastSent = tick
	}
}

func (x *exchange1) takeCheckpoint(msg *wire1.Checkpoint) error {
	c, foe := proof.Checkpoint(msg.Checkpoint), x.m.Seat().Other()
	i, known := slices.BinarySearchFunc(x.uncompared, c.Tick, func(c proof.Checkpoint, t sim.Tick) int { return cmp.Compare(c.Tick, t) })
	switch {
	case x.m.recovering || msg.Life != x.peerLife || c.Tick <= x.agreedTick() || known || x.disputed != nil:
		return nil
	case c.Tick > x.m.own().Count || len(x.uncompared) == maxUncompared:
		return errors.New("it sent a checkpoint too far ahead")
	case !c.Genuine(x.seated[foe].Key, x.id(), foe):
		return errors.New("it sent a checkpoint that it had not signed")
	}
	x.uncompared = slices.Insert(x.uncompared, i, c)
	x.compareCheckpoints()
	return nil
}

// compareCheckpoints settles the peer's checkpoints in order, as far as this side has run.
func (x *exchange1) compareCheckpoints() {
	for len(x.uncompared) > 0 && x.disputed == nil && x.fault == nil && !x.m.finished {
		theirs := x.uncompared[0]
		earlierOneMissing := theirs.Tick > x.agreedTick()+proof.CheckpointTicks // it is on its way over another connection
		if theirs.Tick > x.m.tick() || earlierOneMissing {
			return
		}
		x.uncompared = x.uncompared[1:]
		x.compare(theirs)
	}
}

func (x *exchange1) compare(theirs proof.Checkpoint) {
	var pair proof.Pair
	pair[x.m.Seat()] = x.checkpoint(theirs.Tick)
	pair[x.m.Seat().Other()] = theirs
	i, scheduled := slices.BinarySearch(x.ownCheckpoints, theirs.Tick)
	switch {
	case !pair.Agrees():
		if !scheduled {
			// The peer's match ended here and this one did not. It needs this side's checkpoint too.
			x.ownCheckpoints = slices.Insert(x.ownCheckpoints, i, theirs.Tick)
			x.lastSent = min(x.lastSent, theirs.Tick-1)
		}
		x.disputed = &pair
		x.m.stop(Desync, "", theirs.Tick)
	case scheduled:
		x.agreed = &pair
		x.feedAgreed()
	default:
		x.breach(0, errors.New("it sent a checkpoint off the schedule"))
	}
}
