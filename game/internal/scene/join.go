package scene

import (
	"context"
	"strings"
	"time"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/net/reach"
)

// player returns this side of a peer match.
func (a *App) player() match.Player {
	key, err := a.home.Key()
	a.complain(err)
	return match.Player{Key: key, Name: a.name(), Servers: reach.Servers(a.settings.Network)}
}

// join is the screen for finding a host. It listens to the local network only while it is in view.
type join struct {
	*App
	target  string
	nearby  []match.Nearby
	looking bool
	looked  bool
	ctx     context.Context
	cancel  context.CancelFunc
	pageOn  int
}

func newJoin(a *App) *join {
	j := &join{App: a}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	return j
}

func (j *join) close() { j.cancel() }

func (j *join) look() {
	j.looking = true
	j.background(func() func() {
		const listen = 1500 * time.Millisecond
		pace := time.After(listen) // with no network, Discover returns at once
		hosts := match.Discover(j.ctx, listen)
		<-pace
		return func() {
			if len(hosts) != len(j.nearby) {
				j.log.Info("hosts nearby", "count", len(hosts))
			}
			j.nearby, j.looking, j.looked = hosts, false, true
		}
	})
}

func (j *join) frame() {
	if !j.looking {
		j.look()
	}
	r, foot := j.page("Join a friend", 860, 500, j.pop)
	row := r.Top(46, 22)
	paste := row.Right(100, 8)
	field := ui.Field{Hint: "Your friend's invite, or an address such as host:port", Limit: 4200, Private: true}
	j.Prefer("field " + field.Hint)
	_, entered := j.Edit(row, field, &j.target)
	if j.Button(paste, "Paste") {
		j.target = strings.Join(strings.Fields(j.Paste()), "")
		j.target = j.target[:min(len(j.target), field.Limit)]
	}
	j.drawNearby(r)
	joinButton, watchButton := foot.Right(200, 12), foot.Right(160, 0)
	if strings.TrimSpace(j.target) == "" {
		j.Disabled(watchButton, "Watch")
		j.Disabled(joinButton, "Join")
		return
	}
	if j.Button(watchButton, "Watch") {
		j.OpenSpectator(match.Spectate(j.target, j.name(), j.Options()))
	}
	if j.Key("join", joinButton, "Join", ui.Leaf) || entered {
		j.OpenPeer(match.Join(j.target, j.player(), j.Options()), nil)
	}
}

func (j *join) drawNearby(r ui.Rect) {
	head := r.Top(32, 6)
	first, until := j.Pager(head.Right(170, 0), &j.pageOn, len(j.nearby), 5)
	j.Text(head, "On your network", ui.Strong)
	if len(j.nearby) == 0 {
		j.Text(r.Top(30, 0), either(j.looked, "Nobody is hosting here yet. Still looking…", "Looking…"), ui.Body.In(ui.Dim))
	}
	for _, host := range j.nearby[first:until] {
		row := r.Top(42, 4)
		t := j.Touch("host "+host.Address+host.Name, row)
		j.Ring(t, row, 8)
		j.Fill(row, 8, either(t.Hovered, ui.Timber, ui.Well))
		row = row.Centred(row.W-28, row.H)
		j.Text(row.Right(160, 8), either(host.Fits, "Same version", "Other version"),
			ui.Body.Right().In(either(host.Fits, ui.Sprout, ui.Blush)))
		j.Text(row.Right(200, 8), j.Private(host.Address), ui.Small)
		j.Text(row.Right(120, 8), host.Mode, ui.Body)
		if j.Text(row, host.Name, ui.Strong); t.Used {
			j.OpenPeer(match.Join(host.Address, j.player(), j.Options()), nil)
		}
	}
}
