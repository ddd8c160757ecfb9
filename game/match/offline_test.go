package match

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/game/internal/runner"
	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

var normals = [2]bot.Level{bot.Normal, bot.Normal}

func TestSelfCheck(t *testing.T) {
	t.Parallel()
	for _, f := range SelfCheck(0) {
		if !f.OK {
			t.Error(f.Detail)
		}
	}
	if f := SelfCheck(500)[0]; f.OK || *f.Tick != 500 || f.Section != "buildings" {
		t.Errorf("with the deliberate bug: %+v", f)
	}
}

func TestEachBotBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]bot.Level{{bot.Easy, bot.Random}, {bot.Normal, bot.Easy}, {bot.Hard, bot.Normal}, {bot.Normal, bot.Dumper}} {
		matches := 48
		if pair[1] == bot.Random {
			matches = 600 // this step is the narrowest, and its matches are the quickest
		}
		wins, s := 0, Simulator{}
		for seed := range uint32(matches) {
			levels, better := pair, sim.Seat(seed/6%2)
			levels[better], levels[better.Other()] = pair[0], pair[1]
			if _, v := s.Play(botMatch(termsFor(t, "standard", 1), seed, levels)); v.Winner != nil && *v.Winner == better {
				wins++
			}
		}
		if wins < matches*7/10 {
			t.Errorf("%s beat %s only %d times in %d", pair[0], pair[1], wins, matches)
		}
	}
}

func TestHordeHasHundredsOfUnits(t *testing.T) {
	t.Parallel()
	most := 0
	s := Simulator{Visit: func(st *sim.State) { most = max(most, st.Entities()) }}
	o := botMatch(termsFor(t, "horde", 1), 5, normals)
	for slot, id := range []string{"mice", "toad", "burrow", "opossum", "raccoon", "squirrels", "beetle", "thunderclap"} {
		card, _ := o.Setup.Pack.Card(id)
		o.Decks[0][slot], o.Decks[1][slot] = card, card
	}
	s.Play(o)
	if most < 300 {
		t.Errorf("the field never held more than %d", most)
	}
}

func TestPredictionShowsTheFutureOnceAndTouchesNothingConfirmed(t *testing.T) {
	t.Parallel()
	r, verdict := new(Simulator).Play(botMatch(termsFor(t, "rush", 1), 3, normals))
	run := runner.New(r.Setup)
	run.Predict(0)
	run.Predictor.Clock = func() time.Time { return time.Time{} }
	copy(run.Players.Decks[:], r.Decks[:])
	q := runner.NewQueue(run, r.Inputs)
	seen, mispredicted := map[sim.Event]int{}, 0
	for !run.State.Over() {
		// Frames come in bursts, and between them the picture runs ten ticks ahead.
		own := slices.DeleteFunc(slices.Clone(q.Waiting()), func(in sim.Input) bool { return in.Seat != 0 })
		before := *run.State
		for ahead := range sim.Tick(11) {
			run.Predictor.Predict(run.State, before.Tick+ahead, own, r.Decks[:])
		}
		guess := run.Predictor.Now
		if *run.State != before || guess.Tick != before.Tick+10 && !guess.Over() {
			t.Fatalf("at tick %d the picture reached %d, or changed the match", before.Tick, guess.Tick)
		}
		q.Until += 10
		run.Run(q)
		if guess != *run.State {
			mispredicted++
		}
		for _, e := range run.Predictor.TakeEvents(nil) {
			switch e.Type {
			case sim.Played:
				seen[sim.Event{Type: e.Type}]++
			case sim.Spawned, sim.Died:
				seen[sim.Event{Type: e.Type, Seat: e.Seat, Body: e.Body}]++
			}
		}
	}
	for e, n := range seen {
		if want := map[bool]int{true: len(r.Inputs), false: 1}[e.Type == sim.Played]; n != want {
			t.Errorf("%+v was shown %d times, not %d", e, n, want)
		}
	}
	if run.State.Hash() != verdict.Hash || mispredicted < 5 {
		t.Errorf("ended on %v after %d wrong guesses, want %v", run.State.Hash(), mispredicted, verdict.Hash)
	}
}

func TestALocalMatchPausesStepsAndIsRecorded(t *testing.T) {
	t.Parallel()
	o := botMatch(termsFor(t, "standard", 1), 1, normals)
	o.Bots[0] = nil
	opts := headless(t)
	l := Start(o, 0, time.Hour, opts)
	l.Step()
	play := sim.Input{Slot: o.Setup.Start().Sides[0].Player.Order[0], X: 20, Y: 18}
	l.Play(play)
	l.Play(sim.Input{Seat: 1, Slot: sim.Resign}) // not this player's seat
	for range 9 {
		l.Step()
	}
	l.at(500 * time.Millisecond)
	l.Quit()
	doc, err := replay.Open(l.end().Result.Path)
	if play.Tick = 1 + offlineDelay; err != nil || doc.Replay.Inputs[0] != play || doc.Verify().Ticks != 11 || *doc.Verify().Winner != 1 {
		t.Fatalf("got %+v, %v", doc.Replay, err)
	}
	if entries, _, _ := opts.Home.History(); len(entries) != 1 || entries[0].Reason != replay.Resigned || l.end().Decks[1] != (sim.Deck{}) {
		t.Errorf("the history is %+v, and the player was shown %v", entries, l.end().Decks[1])
	}
}

func caughtUp(s Status) bool { return !s.CatchingUp }

func TestTakingOverGivesANewValidReplay(t *testing.T) {
	t.Parallel()
	r, _ := new(Simulator).Play(botMatch(termsFor(t, "standard", 1), 1, normals))
	const tick = 400
	r = r.Until(tick+50, replay.Left) // in which most slots are never opened
	viewer := View(r, tick, Options{})
	closing(t, viewer.Session)
	for seat := range sim.Seat(2) {
		o := TakeOver(r, tick, seat, "Cedar", bot.Hard)
		l := Start(o, seat, 0, Options{})
		closing(t, l.Session)
		l.Wait(caughtUp)
		viewer.Wait(caughtUp)
		if l.Moment().Hash != viewer.Moment().Hash || !l.Status().Paused || pack.Standard().CheckDeck(o.Decks[seat]) != nil || o.Decks != TakeOver(r, tick, seat, "", bot.Easy).Decks {
			t.Errorf("seat %d took over at another state, or with the deck %v", seat, o.Decks[seat])
		}
		played, verdict := new(Simulator).Play(TakeOver(r, tick, seat, "Cedar", bot.Hard))
		doc, err := replay.Decode(played.Encode())
		if err != nil || !doc.Verify().Decided() || doc.Verify().Hash != verdict.Hash || doc.Verify().Signed || *verdict.Winner == seat {
			t.Errorf("seat %d: %+v, %v", seat, verdict, err)
		}
	}
}

func TestTheViewerPlaysAndSeeksToTheSameStates(t *testing.T) {
	t.Parallel()
	var hashes []sim.Hash
	r, _ := (&Simulator{Visit: func(st *sim.State) { hashes = append(hashes, st.Hash()) }}).Play(botMatch(termsFor(t, "rush", 1), 2, normals))
	v := View(r, 0, Options{})
	closing(t, v.Session)
	v.SetSpeed(200)
	v.Wait(func(s Status) bool { return s.Paused })
	for _, move := range []struct {
		do   func()
		want sim.Tick
	}{{func() {}, r.Result.Ticks}, {func() { v.Seek(777) }, 777}, {func() { v.Step(-1) }, 776}, {func() { v.Seek(-5) }, 0}, {func() { v.Step(1) }, 1}} {
		move.do()
		if m := v.Moment(); m.Tick != move.want || m.Hash != hashes[move.want] || m.Replay.Verify().Hash != m.Hash {
			t.Errorf("at tick %d with %v, want tick %d", m.Tick, m.Hash, move.want)
		}
	}
}

func TestAPanicIsReportedWithTheMatch(t *testing.T) {
	var reported Moment
	l := &Local{Session: newSession(Options{Panic: func(m Moment) { reported = m }})}
	o := botMatch(termsFor(t, "rush", 1), 2, normals)
	o.Skip = 100
	run := runner.New(o.Setup)
	l.queue, l.driver = o.open(run), l
	run.Run(l.queue)
	l.begin(run, 0, "")
	l.loop.Post(func() { panic("a bug") })
	defer func() {
		if cause, _ := recover().(string); !strings.Contains(cause, "a bug") || reported.Tick != 100 || reported.Replay.Verify().Hash != reported.Hash {
			t.Errorf("the panic %q was reported with %+v", cause, reported)
		}
	}()
	l.run()
}
