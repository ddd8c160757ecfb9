package reachability

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"bridgehead/game/internal/sentence"
	"bridgehead/net/link"
	"bridgehead/net/reach"
)

const askingServers = "Asking how this machine looks from outside…"

// PreparePunch has a host ask the STUN and TURN servers how it looks from
// outside and add that to the invite, if the doors allow and it has not done so.
func (m *Manager) PreparePunch() {
	if !m.status.Doors.Punch || m.punch != nil {
		return
	}
	if !m.begin(&m.status.Punch, askingServers) {
		return
	}
	m.cfg.Loop.Do(func(ctx context.Context) (use, undo func()) {
		punch, err := reach.NewPunch(ctx, m.cfg.Servers, nil)
		if err != nil {
			return func() {
				m.status.Doors.Punch = false
				m.status.Punch = Attempt{Text: sentence.Of(err)}
			}, nil
		}
		return func() { m.awaitReply(punch) }, punch.Close
	})
}

func (m *Manager) awaitReply(punch *reach.Punch) {
	m.cfg.Log.Info("ready to punch")
	m.punch = punch
	m.status.Punch = Attempt{Done: true, Text: "Send this invite. If your friend gets a reply code, enter it here."}
	m.updateInvite()
}

// TakeReply gives a host the code that a guest sent back.
func (m *Manager) TakeReply(code string) error {
	half, err := link.ParseReply(code)
	if err != nil {
		return err
	}
	punch := m.punch
	if punch == nil {
		return errors.New("the invite is not ready for a reply code; allow punching, and send the invite that you then get")
	}
	if err := punch.Answer(half); err != nil {
		return err
	}
	m.punch = nil
	m.status.Punch = Attempt{Busy: true, Text: "Looking for a way through…"}
	m.connect(punch, func(_ *link.Endpoint, err error) {
		m.status.Punch = Attempt{Done: true, Text: "A way through was found."}
		if err != nil {
			m.cfg.Notify(sentence.Of(err))
			m.PreparePunch() // a punch serves once, so the invite changes
		}
	})
	return nil
}

// OfferPunch tells a guest's player that an invite whose addresses did not answer allows punching.
func (m *Manager) OfferPunch(invite link.Invite) {
	m.cfg.Log.Info("no address answered")
	m.hostInvite = invite
	m.status.Punch = Attempt{Text: "None of the host's addresses answered, but the invite allows punching through the routers."}
}

// Punch takes up OfferPunch: it makes a reply code, and waits for the host to
// enter it. Then, on the loop, it calls dial with the way to the host, or fail.
func (m *Manager) Punch(dial func(from *link.Endpoint, to link.Invite), fail func(error)) {
	invite := m.hostInvite
	if invite.Punch == nil || m.status.Punch.Done {
		return
	}
	if !m.begin(&m.status.Punch, askingServers) {
		return
	}
	connected := func(e *link.Endpoint, err error) {
		if err != nil {
			fail(err)
			return
		}
		m.reached = true
		dial(e, link.Invite{Key: invite.Key, Secret: invite.Secret, Addresses: []netip.AddrPort{reach.PathPeer}})
	}
	m.cfg.Loop.Do(func(ctx context.Context) (use, undo func()) {
		punch, err := reach.NewPunch(ctx, m.cfg.Servers, invite.Punch)
		if err != nil {
			return func() { fail(err) }, nil
		}
		return func() {
			m.showReply(punch)
			m.connect(punch, connected)
		}, punch.Close
	})
}

func (m *Manager) showReply(punch *reach.Punch) {
	m.cfg.Log.Info("ready to punch")
	m.status.Reply = link.Reply(punch.Half())
	m.status.Punch = Attempt{Done: true, Text: "Send this reply code to the host, and leave the game open."}
	doubt := punch.Doubt()
	if doubt == nil {
		return
	}
	// A guest cannot know when the host has tried the code, so it warns and goes on waiting.
	warn := func() {
		if !m.reached {
			m.cfg.Notify("No way through has been found yet. If the host has entered the code, there is none: " + doubt.Error() + ".")
		}
	}
	time.AfterFunc(reach.ConnectTime, func() { m.cfg.Loop.Post(warn) })
}

// connect turns a punch that has both its halves into an endpoint, and then calls done on the loop.
func (m *Manager) connect(punch *reach.Punch, done func(*link.Endpoint, error)) {
	m.cfg.Loop.Do(func(ctx context.Context) (use, undo func()) {
		path, err := punch.Connect(ctx)
		var e *link.Endpoint
		if err == nil {
			e, err = link.Over(path, m.cfg.Key)
		}
		if err != nil {
			punch.Close()
			return func() { done(nil, err) }, nil
		}
		return func() {
			m.paths[e] = path
			m.Serve(e)
			done(e, nil)
		}, func() { _ = e.Close() }
	})
}
