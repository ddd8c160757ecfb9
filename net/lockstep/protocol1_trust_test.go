package lockstep

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire1"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

func TestDeletingAnHonestFrameFromTheFileConvictsNobody(t *testing.T) {
	w := newWorld(t, 3, 300)
	w.reach(2)
	honest, forger := w.nodes[proof.Host], w.nodes[proof.Guest]
	seat := honest.match().Seat()
	honest.idle = true
	// A slot that is not in hand is refused, but opened all the same.
	play := sim.Input{Slot: honest.st.Sides[seat].Player.Order[7], X: 10, Y: 10}
	honest.match().Play(play)
	w.reach(30)
	agreed := forger.match().Record().Agreed
	honest.match().Play(play)
	w.reach(50)

	frames := forger.match().logs[seat].Frames
	first, second := frames[len(frames)-2], frames[len(frames)-1]
	r := forger.replay.Until(second.Tick, replay.InProgress)
	r.Inputs = slices.DeleteFunc(r.Inputs, func(in sim.Input) bool { return in.Seat == seat && in.Tick == first.Tick })
	r = r.Until(second.Tick, replay.InProgress)
	r.Result = replay.Result{Outcome: replay.Void, Reason: replay.Reason(proof.FalseOpening), Ticks: second.Tick}
	r.Proof = forger.match().Record()
	r.Proof.Agreed, r.Proof.Fault = agreed, &proof.Fault{Seat: seat, Frames: []proof.Frame{second}}
	r.Proof.Tail[seat] = frames[:len(frames)-2]
	r.Proof.Tail[seat.Other()] = between(forger.match().own().Frames, 0, second.Tick)
	if v := verified(t, r); v.Outcome != replay.Unfinished || v.Reason != replay.Breach || len(v.AtFault) > 0 {
		t.Errorf("the edited file verifies as %+v", v)
	}
}

// The release could lose a frame in a crash, and so open a slot twice.
func TestAMissingOrRepeatedOpeningEndsTheMatchWithNoBlame(t *testing.T) {
	for name, change := range map[string]func(liar *node, f *proof.Frame){
		"missing": func(_ *node, f *proof.Frame) { f.Plays[0].Opening = nil },
		"repeated": func(liar *node, f *proof.Frame) {
			f.Plays = append(f.Plays[:1], f.Plays[0])
			f.Plays[1].Opening = liar.match().sealed.Open(f.Plays[0].Slot)
		},
	} {
		honest := forge(t, change)
		if record := honest.expectEnd(t, Breach, "opening"); record.Fault != nil {
			t.Errorf("%s: the record blames %+v", name, record.Fault)
		}
		if v := verified(t, honest.file()); v.Outcome != replay.Unfinished {
			t.Errorf("%s: the replay verifies as %+v", name, v)
		}
	}
}

func TestEveryPlayAsksForTheJournalBeforeItLeaves(t *testing.T) {
	w := newWorld(t, 3, 300)
	plays := 0
	w.tamper[proof.Host] = func(m codec.Message) []codec.Message {
		if frames, ok := m.(*wire1.Frames); ok {
			stored := w.nodes[proof.Host].stored(w)
			for _, f := range frames.Frames {
				plays++
				if len(between(stored.Logs[w.nodes[proof.Host].match().Seat()].Frames, f.Tick, f.Tick+1)) == 0 {
					t.Fatalf("the frame for tick %d left before it was stored", f.Tick)
				}
			}
		}
		return pass(m)
	}
	w.finish()
	if plays == 0 {
		t.Error("the host played nothing")
	}
}

func TestASpectatorStopsSoonAfterTheLastSignedCheckpoint(t *testing.T) {
	w := newWorld(t, 3, 600)
	w.finish()
	m := w.nodes[proof.Host].match()
	oneSided := codec.Encode(&wire1.Turns{Until: 60000, Frames: [2][]wire1.Frame{wire1.FramesOf(m.logs[0].Frames)}})
	if end := w.spectate([][]byte{m.Feed()[0], oneSided, codec.Encode(&wire1.End{})}).End(); end.Cause != Silence || end.Tick > proof.CheckpointTicks {
		t.Errorf("with no checkpoint, the spectator ended with %+v", end)
	}
	// A genuine checkpoint from far ahead must not stand in for those on the way to it.
	last := codec.Encode(&wire1.Agreed{Pair: *wire1.PairOf(m.Record().Agreed)})
	resigning := proof.Frame{Tick: 300, Plays: []proof.Play{{Slot: sim.Resign}}}
	resigning.Sign(w.nodes[proof.Host].key, m.roster.Match, m.Seat())
	turns := wire1.Turns{Until: 60000}
	turns.Frames[m.Seat()] = wire1.FramesOf([]proof.Frame{resigning})
	if end := w.spectate([][]byte{m.Feed()[0], codec.Encode(&turns), last, codec.Encode(&wire1.End{})}).End(); end.Cause != Breach || end.Tick != 0 {
		t.Errorf("with only the last checkpoint, the spectator ended with %+v", end)
	}
}

func TestAKeyOfSmallOrderIsRefused(t *testing.T) {
	p := NewPeer(Config{Party: proof.Host, Key: newWorld(t, 3, 1).nodes[0].key, PeerKey: proof.Key{1}}, 0)
	if err := p.Advance(0, 0); err == nil || !strings.Contains(err.Error(), "anyone can sign") {
		t.Errorf("got %v", err)
	}
}

func TestAnOfferInMidMatchIsABreach(t *testing.T) {
	cheat(t, proof.Host, func(_ *world, _ *node, m *wire1.Checkpoint) []codec.Message {
		return pass(m, &wire1.Offer{Serial: 9 + int32(m.Checkpoint.Tick), Speed: MaxSpeed})
	}).expectEnd(t, Breach, "in the middle of a match")
}

func TestAnOfferThatNobodyTookDoesNotRaiseTheRateLimit(t *testing.T) {
	p := NewPeer(Config{Party: proof.Guest}, 0)
	err := p.Receive(0, Packet{Data: codec.Encode(&wire1.Offer{Serial: 1, Speed: MaxSpeed})})
	for i := time.Duration(0); i < 5000 && err == nil; i++ {
		err = p.Receive(i*time.Millisecond, Packet{Data: codec.Encode(&wire1.Emote{})})
	}
	if err == nil || !strings.Contains(err.Error(), "messages a second") {
		t.Errorf("a thousand messages a second gave %v", err)
	}
}

func TestALinkThatTurnsSlowGivesASlowMatchThatEnds(t *testing.T) {
	w := newWorld(t, 1, 2400)
	w.delay = 10 * time.Millisecond
	w.reach(20)
	w.delay = 500 * time.Millisecond
	w.finish()
	w.expectAgreement()
	if frozen := w.nodes[0].match().Frozen(); frozen < GiveUpTotal {
		t.Errorf("the match was frozen for only %v, which shows nothing", frozen)
	}
}
