package journal

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"bridgehead/net/proof"
)

func entry(replay string) Entry {
	return Entry{Replay: replay, Addresses: []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1")}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// abandon leaves a journal as a process would whose clock was out by some time.
func abandon(t *testing.T, home, replay string, clock time.Duration) *File {
	t.Helper()
	date := time.Now().Add(clock)
	f := New(home, date)
	must(t, f.Save(entry(replay)))
	must(t, os.Chtimes(f.path, date, date))
	f.Release()
	return f
}

func TestTheLiveJournalIsTakenWhateverTheClockSaid(t *testing.T) {
	for what, c := range map[string]struct {
		dead, live time.Duration
		liveFirst  bool
	}{
		"a true clock":                       {-time.Hour, 0, false},
		"a clock set back by a year":         {365 * 24 * time.Hour, 0, false},
		"a clock set back by a minute":       {0, -time.Minute, false},
		"a clock set back after the crash":   {0, time.Hour, false},
		"a clock set on after the crash":     {-time.Hour, -2 * time.Hour, false},
		"a later match that died long since": {-10 * time.Minute, 0, true},
	} {
		home := t.TempDir()
		if c.liveFirst {
			abandon(t, home, "live", c.live)
		}
		abandon(t, home, "dead", c.dead)
		if !c.liveFirst {
			abandon(t, home, "live", c.live)
		}
		must(t, os.WriteFile(filepath.Join(home, folder, "9999.json"), []byte("damaged"), 0o600))
		must(t, os.Chtimes(filepath.Join(home, folder, "9999.json"), time.Time{}, time.Now().Add(c.live)))
		f, err := Abandoned(home)
		must(t, err)
		if e, err := f.Read(); e.Replay != "live" {
			t.Errorf("with %s, it took %q, %v", what, e.Replay, err)
		}
		f.Release()
	}
}

func TestAnEntryComesBackWhole(t *testing.T) {
	want := entry("match.json")
	want.Date, want.Listen = time.Unix(5, 0).UTC(), netip.MustParseAddrPort("[::1]:2")
	want.Private, want.NoSpectators, want.Secret[3] = true, true, 7
	want.Match.Party, want.Match.Life, want.Match.Logs[1].Count, want.Match.Offer.Rules = 1, 2, 3, 4
	f := New(t.TempDir(), time.Now())
	defer f.Release()
	must(t, f.Save(want))
	if got, err := f.Read(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestASaveThatEndsLateDoesNotBringAnErasedJournalBack(t *testing.T) {
	home := t.TempDir()
	f := New(home, time.Now())
	must(t, f.Save(entry("")))
	must(t, f.Erase())
	if f.Save(entry("")) == nil {
		t.Error("the save passed")
	}
	f.Release()
	if _, err := Abandoned(home); !errors.Is(err, ErrNone) {
		t.Errorf("there is still a journal: %v", err)
	}
}

func TestOnlyTheDraftsOfDeadProcessesAreSwept(t *testing.T) {
	home := t.TempDir()
	killedLater, killedAtFirst, alive := abandon(t, home, "", 0), New(home, time.Now()), New(home, time.Now())
	must(t, alive.Save(entry("")))
	defer alive.Release()
	for _, f := range []*File{killedLater, killedAtFirst, alive} {
		must(t, os.WriteFile(f.draftPath(), []byte("half"), 0o600))
	}
	f, err := Abandoned(home)
	must(t, err)
	defer f.Release()
	left, _ := filepath.Glob(filepath.Join(home, folder, draftPrefix+"*"))
	if f.path != killedLater.path || len(left) != 1 || left[0] != alive.draftPath() {
		t.Errorf("it took %q, and left %q", f.path, left)
	}
}

func TestOnlyARoomsOwnFreshMatchCountsAsLeftInIt(t *testing.T) {
	room, other := proof.Key{1}, proof.Key{2}
	for _, c := range []struct {
		remote   proof.Key
		refereed bool
		age      time.Duration
		left     bool
	}{{room, true, time.Minute, true}, {other, true, time.Minute, false}, {room, false, time.Minute, false}, {room, true, time.Hour, false}} {
		home := t.TempDir()
		f, e := New(home, time.Now()), entry("match")
		e.RemoteKey, e.Referee = c.remote, c.refereed
		must(t, f.Save(e))
		must(t, os.Chtimes(f.path, time.Time{}, time.Now().Add(-c.age)))
		f.Release()
		if LeftInRoom(home, room) != c.left {
			t.Errorf("%+v: left is %v", c, !c.left)
		}
	}
}

func TestARefereedMatchIsWorthRejoiningForLonger(t *testing.T) {
	for _, c := range []struct {
		refereed bool
		age      time.Duration
		stale    bool
	}{{false, 4 * time.Minute, true}, {true, 4 * time.Minute, false}, {true, 11 * time.Minute, true}} {
		f, e := New(t.TempDir(), time.Now()), entry("match")
		e.Referee = c.refereed
		must(t, f.Save(e))
		must(t, os.Chtimes(f.path, time.Time{}, time.Now().Add(-c.age)))
		if f.Stale() != c.stale {
			t.Errorf("%+v: stale is %v", c, f.Stale())
		}
		f.Release()
	}
}
