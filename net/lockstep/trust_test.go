package lockstep

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire2"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

var tally = flag.Bool("tally", false, "print how the adversary's matches ended")

// trial is one match against an adversary, with all that the honest nodes let out.
type trial struct {
	*world
	foe      *adversary
	honest   []*node
	signed   map[*node]*Log          // the log that each party has signed, over all its lives
	outcomes map[*node]proof.Outcome // the outcome that each has signed
}

func newTrial(t *testing.T, seed uint64) *trial {
	s := shape{protocol: 2, parties: 2, refereed: seed%5 < 3}
	if seed%7 == 0 {
		s.parties = 3 + int(seed/7%8/6*(seed/56%6))
	}
	ticks := 100 + sim.Tick(seed%61)
	w := s.world(t, seed, ticks)
	w.slice, w.restless = 25*time.Millisecond, true
	w.loss, w.delay, w.jitter = 0.1*w.random.Float64(), w.upTo(120*time.Millisecond), w.upTo(40*time.Millisecond)
	// The adversary is the hub, or a party with a seat.
	corrupt := w.players()[w.random.IntN(2)]
	if s.refereed && w.random.IntN(4) == 0 {
		corrupt = w.nodes[0]
	}
	tr := &trial{world: w, foe: newAdversary(w, corrupt, time.Duration(ticks)*TickTime), signed: map[*node]*Log{}, outcomes: map[*node]proof.Outcome{}}
	for _, n := range w.nodes {
		if n != corrupt {
			tr.honest, tr.signed[n] = append(tr.honest, n), new(Log)
		}
	}
	w.overhear = tr.overhear
	return tr
}

func (tr *trial) failf(format string, args ...any) {
	tr.t.Helper()
	var tricks []string
	for _, t := range tr.foe.tricks {
		tricks = append(tricks, fmt.Sprintf("%s from %v", t.name, t.from.Round(time.Millisecond)))
	}
	tr.t.Fatalf("%+v at %v, against node %d with %q: %s", tr.shape, tr.now, tr.foe.party, tricks, fmt.Sprintf(format, args...))
}

// signerOf returns a node's index among the parties, or for a referee the one after.
func (tr *trial) signerOf(n *node) int {
	if i := slices.Index(tr.players(), n); i >= 0 {
		return i
	}
	return tr.parties
}

func (tr *trial) overhear(from int, data []byte) {
	n, m := tr.nodes[from], tr.decode(data)
	if m != nil && len(tr.foe.seen) < 2000 {
		tr.foe.seen = append(tr.foe.seen, m)
	}
	if n == tr.foe.node {
		return
	}
	switch m := m.(type) {
	case *wire2.Heads:
		tr.noteLogs(n, m.Logs)
	case *wire2.Account:
		tr.noteLogs(n, m.Logs)
		if o := m.Outcomes[tr.signerOf(n)]; o != nil {
			tr.noteOutcome(n, proof.Outcome(o.Outcome))
		}
	}
}

// noteLogs holds an honest party to one log, whenever it crashes.
func (tr *trial) noteLogs(n *node, logs []wire2.Log) {
	for _, log := range logs {
		if int(log.Party) != tr.signerOf(n) {
			continue
		}
		old, frames := tr.signed[n], wire2.ReadFrames(log.Frames)
		if tick := firstDifference(between(old.Frames, log.First, log.Count), between(frames, log.First, old.Count)); tick < maxTicks {
			tr.failf("honest node %d signed two frames for tick %d", n.party, tick)
		}
		if log.First <= old.Count {
			old.Frames = append(old.Frames, between(frames, old.Count, maxTicks)...)
			old.Count = max(old.Count, log.Count)
		}
	}
}

func (tr *trial) noteOutcome(n *node, o proof.Outcome) {
	if old, ok := tr.outcomes[n]; ok && old != o {
		tr.failf("honest node %d signed both %+v and %+v", n.party, old, o)
	}
	tr.outcomes[n] = o
	if ruling, ruled := tr.outcomes[tr.nodes[0]]; tr.honestReferee() && (!ruled || ruling != o) {
		tr.failf("honest node %d signed %+v, which the referee has not", n.party, o)
	}
}

func (tr *trial) honestReferee() bool { return tr.refereed && tr.foe.party != 0 }

// cameBackLate reports whether a party's crashes kept it away for a minute, for which it may rightly forfeit.
func (n *node) cameBackLate() bool { return n.party > 0 && n.away >= giveUpAfter }

// maxCrashes keeps an honest node's time away within the three minutes that it has in all.
const maxCrashes = 4

// crashHonestly crashes a node that has a match to come back to, and reports whether it did.
func (w *world) crashHonestly(n *node) bool {
	if !n.bound() || n.party == 0 && n.journal == nil || n.crashes >= maxCrashes {
		return false
	}
	n.crash(w, w.upTo([]time.Duration{time.Second, 3 * time.Second, 30 * time.Second}[w.random.IntN(3)]))
	return true
}

// run plays the match, while honest nodes crash at any moment and above all just after they sign something.
func (tr *trial) run() {
	crashes := tr.random.IntN(3) > 0
	synced := make([]int, len(tr.nodes))
	for tr.now < 30*time.Second && !slices.ContainsFunc(tr.honest, (*node).done) || slices.ContainsFunc(tr.honest, (*node).unsettled) {
		if tr.now > tr.deadline() {
			tr.failf("the match has not ended")
		}
		tr.step()
		for _, n := range tr.honest {
			odds := 300
			if n.synced != synced[n.party] {
				odds, synced[n.party] = 25, n.synced
			}
			if n.up() && (n.match() == nil || n.match().End() != nil) {
				odds = min(odds, 10)
			}
			if crashes && tr.random.IntN(odds) == 0 {
				tr.crashHonestly(n)
			}
		}
	}
}

// deadline returns when the match must have ended. An honest referee gives the
// adversary three minutes in all, apart from the time that honest nodes are away.
func (tr *trial) deadline() time.Duration {
	if !tr.honestReferee() {
		return 3 * time.Hour
	}
	deadline := 30*time.Second + GiveUpTotal
	for _, n := range tr.honest {
		deadline += n.away + time.Duration(n.crashes)*3*RedialAfter
	}
	return deadline
}

func (n *node) unsettled() bool { return n.peer == nil || n.bound() && !n.hasRuled() }

// judge checks a file that may be anyone's, and returns the verdict on it.
func (tr *trial) judge(whose string, r *replay.Replay) replay.Verdict {
	v := verified(tr.t, r)
	if v.Outcome == replay.Invalid {
		return v
	}
	foeKey := proof.KeyOf(tr.foe.key)
	blamed := slices.Clone(v.PartiesAtFault)
	for _, seat := range v.AtFault {
		blamed = append(blamed, int(seat))
	}
	if v.Reason == replay.Forfeit && tr.honestReferee() && !slices.ContainsFunc(tr.honest, (*node).cameBackLate) {
		blamed = append(blamed, int(v.Winner.Other()))
	}
	if slices.ContainsFunc(blamed, func(party int) bool { return v.Keys[party] != foeKey }) {
		tr.failf("%s blames an honest party: %+v", whose, v)
	}
	if v.Outcome == replay.Void && len(blamed) == 0 {
		tr.failf("%s is a void that names nobody: %+v", whose, v)
	}
	for _, n := range tr.honest {
		tr.expectTruePlays(whose, r, n)
		o, hasSigned := tr.outcomes[n]
		mustHaveSigned := !tr.refereed || n.party == 0
		if v.Signed && mustHaveSigned && (!hasSigned || o != *r.Transcript.Outcome || o.Reason != string(v.Reason) || o.Tick != v.Ticks) {
			tr.failf("%s passes as signed with %+v, but node %d signed %+v", whose, v.Result, n.party, o)
		}
	}
	return v
}

// expectTruePlays checks that a replay has exactly the plays that an honest party made.
func (tr *trial) expectTruePlays(whose string, r *replay.Replay, n *node) {
	party := tr.signerOf(n)
	if party >= 2 || n.match() == nil {
		return
	}
	seat, log := r.Roster().Parties[party].Seat, n.match().own()
	var made []sim.Input
	for _, f := range between(log.Frames, 0, r.Result.Ticks) {
		made = append(made, f.Inputs(seat)...)
	}
	shown := slices.DeleteFunc(slices.Clone(r.Inputs), func(in sim.Input) bool { return in.Seat != seat })
	if !slices.Equal(shown, made) || r.Result.Ticks > log.Count {
		tr.failf("%s shows %v up to tick %d, but node %d played %v up to %d", whose, shown, r.Result.Ticks, n.party, made, log.Count)
	}
}

// judgeHonestFile checks an honest side's own file, and returns it.
func (tr *trial) judgeHonestFile(whose string, r *runner, source turnSource) (*replay.Replay, replay.Verdict) {
	file, own := r.conclude(source)
	v := tr.judge(whose, file)
	if v.Outcome == replay.Invalid || v.Outcome != own.Outcome || v.Reason != own.Reason || v.Signed != own.Signed {
		tr.failf("%s verifies as %+v, and its owner saw %+v", whose, v, own)
	}
	return file, v
}

// judgeEverything checks every file that the match has left, and says how it ended.
func (tr *trial) judgeEverything() string {
	var files []*replay.Replay
	ending := "no match"
	for _, n := range tr.honest {
		if n.match() == nil || n.st == nil {
			continue
		}
		file, v := tr.judgeHonestFile(fmt.Sprint("the file of node ", n.party), &n.runner, n.match())
		if tr.honestReferee() && (!v.Signed || v.Outcome == replay.Unfinished) {
			tr.failf("under an honest referee, node %d ended with %+v and %+v", n.party, v, n.match().End())
		}
		files, ending = append(files, file), fmt.Sprintf("%s/%s signed=%v", v.Outcome, v.Reason, v.Signed)
	}
	if feed := tr.feed(); len(feed) > 0 {
		s := tr.spectate(feed)
		file, _ := tr.judgeHonestFile("the spectator's file", &s.runner, s.Spectator)
		files = append(files, file)
	}
	for i := 0; i < 4 && tr.foe.machine() != nil && tr.foe.st != nil; i++ {
		if forged := tr.foe.forge(); tr.judge("the edited file", forged).Outcome != replay.Invalid {
			tr.expectConvictedByAnyConflict(forged, files)
			tr.expectOnlyTheLastTicksForged(forged)
		}
	}
	return ending
}

// feed returns the hub's feed, as a dishonest hub would send it.
func (tr *trial) feed() [][]byte {
	hub := tr.nodes[0]
	if hub.match() == nil {
		return nil
	}
	feed := hub.match().Feed()
	if hub != tr.foe.node {
		return feed
	}
	sent := feed[:1:1]
	for _, data := range feed[1:] {
		messages := pass(tr.decode(data))
		if t := tr.foe.tricks[tr.random.IntN(len(tr.foe.tricks))]; tr.random.IntN(30) == 0 || len(data) > 500 {
			messages = slices.Concat(t.trick(tr.foe, messages[0]))
		}
		for _, m := range messages {
			sent = append(sent, codec.Encode(m))
		}
		if hub.match() == nil {
			break // the trick crashed it
		}
	}
	return sent
}

// expectConvictedByAnyConflict checks that if a file that verifies has other
// plays than an honest one, the two together name the adversary and nobody else.
func (tr *trial) expectConvictedByAnyConflict(forged *replay.Replay, honest []*replay.Replay) {
	for _, file := range honest {
		until := min(forged.Result.Ticks, file.Result.Ticks)
		differ := !slices.Equal(forged.Until(until, "").Inputs, file.Until(until, "").Inputs)
		conflicts := replay.Conflicts(forged, file)
		if differ && len(conflicts) == 0 || slices.ContainsFunc(conflicts, func(c replay.Conflict) bool { return c.Key != proof.KeyOf(tr.foe.key) }) {
			tr.failf("the edited file differs from an honest one (%v), and together they convict %+v", differ, conflicts)
		}
	}
}

// expectOnlyTheLastTicksForged checks that a file that verifies has the plays that
// each honest party saw, but for its last few ticks. One that crashed may have seen two sets.
func (tr *trial) expectOnlyTheLastTicksForged(forged *replay.Replay) {
	for _, n := range tr.honest {
		if n.crashes > 0 || n.st == nil || n.peer.cfg.Referee {
			continue
		}
		sure := min(forged.Result.Ticks-proof.MaxAhead, n.st.Tick)
		if !slices.Equal(forged.Until(sure, "").Inputs, n.replay.Until(sure, "").Inputs) {
			tr.failf("the edited file ends at tick %d, and has other plays than node %d saw before tick %d", forged.Result.Ticks, n.party, sure)
		}
	}
}

func TestNobodyHasToTrustTheAdversary(t *testing.T) {
	var mu sync.Mutex
	endings := map[string]int{}
	forEachSeed(t, func(t *testing.T, seed uint64) {
		tr := newTrial(t, seed)
		tr.run()
		ending := tr.judgeEverything()
		mu.Lock()
		defer mu.Unlock()
		endings[fmt.Sprintf("refereed=%v honestly=%v: %s", tr.refereed, tr.honestReferee(), ending)]++
	})
	if *tally {
		for _, ending := range slices.Sorted(maps.Keys(endings)) {
			fmt.Printf("%6d %s\n", endings[ending], ending)
		}
	}
}
