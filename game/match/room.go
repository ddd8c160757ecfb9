package match

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"bridgehead/game/internal/lobby"
	"bridgehead/game/internal/reachability"
	"bridgehead/game/internal/room"
	"bridgehead/game/internal/runner"
	"bridgehead/game/replay"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
	"bridgehead/sim"
)

// Room is a session that does not play. It seats callers two at a time, referees
// their matches and keeps the signed replays. Its Phase is Waiting until it
// closes. Quit leaves the matches in play for the next Room on its home and port.
type Room struct {
	*Session
	room *room.Room
}

// RoomConfig is what a room offers, and to whom.
type RoomConfig struct {
	Listen  string
	Doors   Doors // apart from Punch, since a punched path would not outlive a restart
	Terms   Terms
	Referee Player // only its Key and Name count
	Out     string // a folder for the replays, in place of the home's
	// Ruled, if set, is told each result once its replay is written. It is
	// called from one goroutine at a time, and later files wait for it.
	Ruled func(Result)
}

// OpenRoom listens, and resumes the matches that were left on the same home and port.
func OpenRoom(cfg RoomConfig, opts Options) (*Room, error) {
	e, err := link.ListenUpTo(cfg.Listen, cfg.Referee.Key, lockstep.Protocol)
	if err != nil {
		return nil, err
	}
	cfg.Terms.Speed = max(cfg.Terms.Speed, 1)
	cfg.Doors.Punch = false
	port := e.Addr().Port()
	r := &Room{Session: newSession(opts)}
	parts := room.Config{
		Loop: r.loop, Files: r.files, Log: r.opts.Log, Notify: r.notify,
		Key: cfg.Referee.Key, Name: proof.CleanName(cfg.Referee.Name), Terms: (*lobby.Terms)(&cfg.Terms),
		ReplayPath: func(date time.Time, names [2]string) string { return r.pathIn(cfg.Out, date, names) },
		Ruled:      cfg.tell,
	}
	if opts.Home != nil {
		parts.Folder = filepath.Join(opts.Home.Dir, "rooms", fmt.Sprint(port))
	}
	r.room = room.New(parts)
	r.room.Reach.Serve(e)
	r.room.Reach.Host(cfg.secret(port))
	r.room.SetDoors(reachability.Doors(cfg.Doors))
	r.room.Resume()
	r.status.Phase = Waiting
	r.status.Lobby = Lobby{Host: true, Terms: &cfg.Terms, Referee: parts.Name, RefereeKey: proof.KeyOf(parts.Key)}
	r.report()
	r.start(r)
	return r, nil
}

// secret returns the invite's secret. It follows from the key and the port, so the invite outlives a restart.
func (cfg *RoomConfig) secret(port uint16) (secret proof.Salt) {
	mac := hmac.New(sha256.New, cfg.Referee.Key.Seed())
	_, _ = fmt.Fprintf(mac, "bridgehead room invite %d", port) // a hash takes everything
	copy(secret[:], mac.Sum(nil))
	return secret
}

func (cfg *RoomConfig) tell(end runner.Ending, path string) {
	if cfg.Ruled != nil {
		result := resultOf(end)
		result.Path, result.Final = path, true
		cfg.Ruled(result)
	}
}

func (r *Room) advance(now time.Time) time.Duration {
	wake := r.room.Advance(now)
	r.report()
	return wake
}

func (r *Room) report() {
	r.status.Reach = reachOf(r.room.Reach.Status())
	r.status.Spectators = r.room.Spectators()
}

func (*Room) play(sim.Input) {}

func (*Room) snapshot() *replay.Replay { return nil }

func (r *Room) quit() { r.close(nil) }

func (r *Room) release() {
	r.room.Stop()
	r.loop.Wait(closeTime)
	r.room.Reach.Close()
}
