package model

import (
	"context"
	"time"

	"bridgehead/game/match"
)

// listenTime is the length of one round of listening for hosts.
const listenTime = 1500 * time.Millisecond

// Nearby is the hosts on the local network. It listens only while Refresh keeps being called.
type Nearby struct {
	Hosts    []match.Nearby
	Searched bool // a whole round of listening has gone by

	tasks     *Tasks
	listening bool
	ctx       context.Context
	cancel    context.CancelFunc
}

// NewNearby returns an empty list.
func NewNearby(tasks *Tasks) *Nearby {
	ctx, cancel := context.WithCancel(context.Background())
	return &Nearby{tasks: tasks, ctx: ctx, cancel: cancel}
}

// Refresh starts a round of listening, unless one is under way.
func (n *Nearby) Refresh() {
	if n.listening {
		return
	}
	n.listening = true
	n.tasks.Go(func() func() {
		roundOver := time.After(listenTime) // with no network, Discover returns at once
		hosts := match.Discover(n.ctx, listenTime)
		<-roundOver
		return func() { n.Hosts, n.listening, n.Searched = hosts, false, true }
	})
}

// Close stops the round that is under way.
func (n *Nearby) Close() { n.cancel() }
