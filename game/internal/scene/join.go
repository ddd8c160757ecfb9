package scene

import (
	"strings"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/internal/view"
)

// join is the screen for finding a host. It listens to the local network only while it is in view.
type join struct {
	*view.Painter
	nav         *navigator
	pages       *pages
	nearby      *model.Nearby
	play, watch func(target string)

	target string
	page   int
}

func (j *join) close() { j.nearby.Close() }

func (j *join) frame() {
	j.nearby.Refresh()
	r, foot := j.pages.page("Join a friend", 860, 500)
	row := r.Top(46, 22)
	paste := row.Right(100, 8)
	field := codeField("invite", "Your friend's invite, or an address such as host:port", true)
	j.Prefer(field.ID)
	_, entered := j.Edit(row, field, &j.target)
	if j.Button(paste, "Paste") {
		j.target = j.PasteFor(field)
	}
	j.listNearby(r)
	joinButton, watchButton := foot.Right(200, 12), foot.Right(160, 0)
	if strings.TrimSpace(j.target) == "" {
		j.Disabled(watchButton, "Watch")
		j.Disabled(joinButton, "Join")
		return
	}
	if j.Button(watchButton, "Watch") {
		whichCode(j.Painter, j.nav, j.target, model.Invites(j.target), j.watch)
	}
	if j.ColouredButton("join", joinButton, "Join", ui.Leaf) || entered {
		whichCode(j.Painter, j.nav, j.target, model.Invites(j.target), j.play)
	}
}

func (j *join) listNearby(r ui.Rect) {
	head, hosts := r.Top(32, 6), j.nearby.Hosts
	first, until := j.Pager(head.Right(170, 0), &j.page, len(hosts), 5)
	j.Text(head, "On your network", ui.Strong)
	if len(hosts) == 0 {
		j.Text(r.Top(30, 0), either(j.nearby.Searched, "Nobody is hosting here yet. Still looking…", "Looking…"), ui.Body.In(ui.Dim))
	}
	if len(hosts) == 0 && j.nearby.Searched {
		j.Paragraph(r, "A firewall on either machine can hide a host. Allow Bridgehead through it, or ask your friend for an invite.", ui.Small)
	}
	for _, host := range hosts[first:until] {
		row, picked := j.ListRow("host "+host.Name+" at "+host.Address, r.Top(42, 4))
		j.Text(row.Right(160, 8), either(host.Fits, "Same version", "Other version"), ui.Body.Right().In(either(host.Fits, ui.Sprout, ui.Blush)))
		j.Text(row.Right(200, 8), j.Private(host.Address), ui.Small)
		j.Text(row.Right(120, 8), host.Mode, ui.Body)
		j.Text(row, host.Name, ui.Strong)
		if picked {
			j.play(host.Target)
		}
	}
}
