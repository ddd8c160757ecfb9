package reachability

import (
	"context"
	"fmt"
	"net/netip"

	"bridgehead/game/internal/sentence"
	"bridgehead/net/reach"
)

// openPort asks the home router to forward the socket's port, if the doors allow.
func (m *Manager) openPort() {
	if !m.status.Doors.OpenPort || m.mapping != nil {
		return
	}
	if !m.begin(&m.status.Port, "Asking your router…") {
		return
	}
	port := m.Addr().Port()
	m.cfg.Loop.Do(func(ctx context.Context) (use, undo func()) {
		mapping, err := reach.OpenPort(ctx, port)
		if err != nil {
			return func() { m.portRefused(err) }, nil
		}
		return func() { m.portOpened(mapping) }, mapping.Close
	})
}

func (m *Manager) portRefused(cause error) {
	m.status.Doors.OpenPort = false
	m.status.Port = Attempt{Text: sentence.Of(fmt.Errorf("%w. Allow punching instead", cause))}
}

func (m *Manager) portOpened(mapping *reach.Mapping) {
	m.mapping = mapping
	m.setExternal(mapping.External)
	go func() {
		for external := range mapping.Changes() {
			m.cfg.Loop.Post(func() {
				m.setExternal(external)
				m.cfg.Notify("The port on the router has changed, so there is a new invite.")
			})
		}
	}()
}

// setExternal puts the address that the router forwards in the invite. It is zero while the lease has lapsed.
func (m *Manager) setExternal(external netip.AddrPort) {
	m.external = external
	if external.IsValid() {
		text := fmt.Sprintf("The router forwards %v here, by %s, until you stop hosting.", external, m.mapping.Method)
		m.status.Port = Attempt{Done: true, Text: text}
	} else {
		m.status.Port = Attempt{Done: true, Text: "The router has stopped forwarding the port. The game keeps asking; meanwhile, allow punching."}
	}
	m.updateInvite()
}
