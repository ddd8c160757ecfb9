package model

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"bridgehead/game/internal/member"
	"bridgehead/game/internal/roomwire"
	"bridgehead/game/internal/visit"
	"bridgehead/game/match"
	"bridgehead/net/link"
	"bridgehead/net/proof"
)

const (
	// roomPorts is how many ports, from the usual one up, a room tries. They are fixed so that it finds its ladder again.
	roomPorts = 10
	// summaryTime is how long the end of one match stays on view before the next is opened over it.
	summaryTime = 12 * time.Second
)

// RoomVisit is the window's stay in a room.
type RoomVisit struct {
	*member.Member
	Own  *match.Room // nil unless this process runs the room
	Seen member.View // as of the last Update

	launcher   *Launcher
	seats      visit.Seats
	remembered bool
	playedAt   time.Time  // when a session was last seen open
	announced  proof.Salt // the last table that the player was told of
}

// OpenRoom opens a room for the player, on the local network.
func (l *Launcher) OpenRoom(terms match.Terms) (room *match.Room, err error) {
	cfg := match.RoomConfig{Doors: match.Doors{Advertise: true}, Terms: terms, Referee: l.player()}
	cfg.Referee.Name += "'s room"
	for i := range roomPorts {
		cfg.Listen = fmt.Sprint(":", link.DefaultPort+i)
		room, err = match.OpenRoom(cfg, match.Options{Home: &l.Home, Log: l.Log, Panic: l.Panic})
		if err == nil {
			break
		}
	}
	return room, err
}

// Visit enters the room that an invite or an address names.
func (l *Launcher) Visit(target string) *RoomVisit {
	player := l.player()
	return &RoomVisit{
		Member:   member.Enter(target, member.Config{Key: player.Key, Name: player.Name}),
		launcher: l, seats: visit.Seats{Player: player, Home: &l.Home, Options: l.Recorded},
	}
}

// VisitOwn enters a room that this process runs, and closes it on leaving.
func (l *Launcher) VisitOwn(room *match.Room) *RoomVisit {
	v := l.Visit(room.Status().Reach.Invite)
	v.Own, v.remembered = room, true
	return v
}

// Update is called on every frame, and told whether the room is what is on view.
// It returns the session of a table that the player should now be shown, or nil.
func (v *RoomVisit) Update(now time.Time, inView bool) *match.Peer {
	v.Seen = v.View()
	v.remember(now)
	if v.seats.Busy() {
		v.playedAt = now
	} else if table := v.Table(); table != nil && !table.Bound() && !inView && now.Sub(v.playedAt) < summaryTime {
		v.announce(table)
		return nil
	}
	peer, err := v.seats.Next(&v.Seen, now)
	v.launcher.Toasts.Error(err)
	if table := v.Table(); peer != nil && table != nil {
		v.announced = table.Ticket
	}
	return peer
}

func (v *RoomVisit) announce(table *roomwire.Table) {
	if table.Ticket != v.announced {
		v.announced = table.Ticket
		v.launcher.Toasts.Info("Your next match is ready.")
	}
}

func (v *RoomVisit) remember(now time.Time) {
	if v.remembered || v.Seen.State != member.Present {
		return
	}
	v.remembered = true
	invite, l := v.Seen.Room, v.launcher
	known := KnownRoom{Name: v.Seen.Info.Name, Key: proof.Key(invite.Key), Port: invite.Addresses[0].Port(), Invite: invite.String(), Visited: now}
	l.Tasks.GoCritical(func() func() {
		err := RememberRoom(l.Home, known)
		return func() { l.Toasts.Error(err) }
	})
}

// Me returns the player's own line of the roster.
func (v *RoomVisit) Me() roomwire.Member { return v.Seen.Member(v.Seen.Self) }

// Table returns the table that the player has been called to, or nil.
func (v *RoomVisit) Table() *roomwire.Table { return v.Seen.TableOf(v.Seen.Self) }

// SitDown goes back to a table that the player has left.
func (v *RoomVisit) SitDown() { v.seats.Retry() }

// Watch follows a table's match.
func (v *RoomVisit) Watch(table *roomwire.Table) *match.Session {
	return v.launcher.Spectate(v.Seen.InviteTo(table))
}

// DownloadReplays copies the room's folder into the home, and says where.
func (v *RoomVisit) DownloadReplays() {
	l := v.launcher
	folder := filepath.Join(l.Home.Dir, "rooms", fmt.Sprintf("from-%x-%d", v.Seen.Room.Key[:4], v.Seen.Room.Addresses[0].Port()))
	l.Tasks.Go(func() func() {
		files, err := v.Download(context.Background(), folder)
		if err != nil {
			return func() { l.Toasts.Error(err) }
		}
		return func() { l.Toasts.Info(fmt.Sprintf("Files downloaded to %s: %d.", folder, files)) }
	})
}

// Close leaves the room, and closes it if it is the player's own, without making the window wait.
func (v *RoomVisit) Close() {
	v.launcher.Tasks.GoCritical(func() func() {
		v.Leave()
		if v.Own != nil {
			v.Own.Quit()
			<-v.Own.Done()
		}
		return nil
	})
}
