package reachability

import (
	"context"
	"fmt"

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
	text := fmt.Sprintf("The router forwards %v here, by %s, until you stop hosting.", mapping.External, mapping.Method)
	m.status.Port = Attempt{Done: true, Text: text}
	m.updateInvite()
}
