package lockstep

import (
	"errors"
	"slices"
	"time"

	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire2"
	"bridgehead/sim"
)

// link2 is what one side knows of the other end of a link.
type link2 struct {
	party int        // or nobody, if that end is the referee
	held  []sim.Tick // by party, as its last datagram said
	sent  sim.Tick   // how many ticks it could run with what it has been sent

	nextBulk   time.Duration // when heads that fit no datagram may next go on the stream
	nextResume time.Duration // when it may next be asked for its account unprompted

	wantsAccount   bool
	hasAllOutcomes bool
	left           bool // it said Bye to a referee, or broke the protocol
}

// sendTo sends a link what is due.
func (x *exchange2) sendTo(link int) {
	l := &x.links[link]
	if l.left {
		return
	}
	if x.referee == nil || !x.settled() {
		x.sendHeads(link)
	}
	if l.wantsAccount && !x.replaying() {
		l.wantsAccount = false
		x.m.out.send(link, x.account(x.serial()))
	}
}

// replaying reports whether a restarted match has yet to run all that it holds.
// Until it has, its own head may be shorter than what the other heads take in.
func (x *exchange2) replaying() bool { return x.m.tick() < x.m.floor && x.m.runnable() }

// sendHeads repeats every frame that the link has not acknowledged, so that a
// lost datagram costs one tick and not a round trip.
func (x *exchange2) sendHeads(link int) {
	m, l := x.m, &x.links[link]
	useful := x.usefulTo(l)
	if x.replaying() || !m.sendDue(link, useful > l.sent) {
		return
	}
	l.sent = useful
	msg := wire2.Heads{Serial: x.serial(), Logs: x.logsAfter(l.held, x.heads)}
	msg.Logs = slices.DeleteFunc(msg.Logs, func(log wire2.Log) bool { return int(log.Party) == l.party })
	for _, log := range m.logs {
		msg.Held = append(msg.Held, log.Count)
	}
	msg.Clock, msg.Lead = m.timing(link)
	if x.referee != nil {
		msg.Owing, msg.Left = x.referee.report()
	}
	data := codec.Encode(&msg)
	if len(data) > maxDatagramSize {
		if m.now >= l.nextBulk && m.now-m.links[link].heard <= QuietAfter+quietGap {
			l.nextBulk = m.now + quietGap
			m.out.send(link, &msg)
		}
		msg.Logs = nil
		data = codec.Encode(&msg)
	}
	m.out.sendDatagram(link, data)
}

// usefulTo returns how many ticks are covered by all the heads that a link depends on this side for.
func (x *exchange2) usefulTo(l *link2) sim.Tick {
	useful := sim.Tick(maxTicks)
	for party, head := range x.heads {
		if party == l.party || !x.hub && party != x.self {
			continue
		}
		if head == nil {
			return 0
		}
		useful = min(useful, head.Count)
	}
	return useful
}

func (x *exchange2) hearHeads(link int, msg *wire2.Heads) error {
	m, l := x.m, &x.links[link]
	if len(msg.Held) != x.parties() || slices.Min(msg.Held) < 0 {
		return errors.New("it did not say which frames it holds")
	}
	// What it holds may go down as well as up, since it may have restarted.
	l.held = msg.Held
	m.hear(link, msg.Clock, msg.Lead)
	if l.party == nobody {
		x.owing, x.owingFor = msg.Owing, time.Duration(msg.Left)*time.Second
	}
	err := x.takeLogs(msg.Logs)
	if errors.Is(err, errUnsigned) && m.now >= l.nextResume {
		// The two sides may hold different logs of a third party, which only their accounts can show.
		l.nextResume = m.now + RedialAfter
		x.reconnected(link)
		l.wantsAccount = true
	}
	x.hearEarlyCheckpoints()
	return nil
}

func (x *exchange2) hearEarlyCheckpoints() {
	for party := range x.parties() {
		for _, c := range x.takeDue(party) {
			x.hearCheckpoint(party, c)
		}
	}
}

func (x *exchange2) hearAccount(link int, a *wire2.Account) {
	m, l := x.m, &x.links[link]
	m.links[link].heard = m.now
	if signed, _ := x.takeAccount(a, x.hearCheckpoint); signed && x.referee == nil {
		x.owesAccounts()
	}
	x.hearEarlyCheckpoints()
	l.hasAllOutcomes = len(a.Outcomes) == len(x.outcomes) && !slices.Contains(a.Outcomes, nil)
	x.resumed(link)
}

// resumed notes that a link has told this side all it knows since this side restarted.
func (x *exchange2) resumed(link int) {
	m := x.m
	if x.referee != nil {
		x.referee.absent[link] = false
	}
	if m.recovering {
		m.recovering = false
		m.skipTo(m.covered())
		x.owesAccounts() // no checkpoint was passed on until now
	}
}

func (x *exchange2) owesAccounts() {
	for link := range x.links {
		x.links[link].wantsAccount = true
	}
}

func (x *exchange2) reconnected(link int) {
	x.m.out.send(link, &wire2.Resume{Match: x.id(), Started: true})
	x.m.links[link].nextSend = 0
}

func (x *exchange2) hearResume(link int, msg *wire2.Resume) error {
	if msg.Match != x.id() {
		return nil // it is from before a rematch
	}
	x.m.links[link].heard = x.m.now
	if !msg.Started && x.hub {
		x.m.out.send(link, &x.begin.Start)
		x.resumed(link)
	}
	x.links[link].wantsAccount = true
	return nil
}

// Wait is what a stalled match is waiting for, and so what happens when its Patience runs out.
type Wait int

// The waits.
const (
	ForPeer    Wait = iota // with no referee: the match ends unfinished
	ForForfeit             // the referee lacks another party's frames: that party forfeits
	AtRisk                 // the referee lacks this side's frames: this side forfeits
	ForReferee             // the referee is silent: the match ends unfinished
)

func (x *exchange2) waiting() Wait {
	switch {
	case !x.refereed() || x.referee != nil:
		return ForPeer
	case x.m.now-x.m.links[0].heard > hearingTime || x.owing == 0:
		return ForReferee
	case x.owing>>x.self&1 == 1:
		return AtRisk
	}
	return ForForfeit
}

// ownPatience returns how much longer this side would wait before it gave the match up.
func (x *exchange2) ownPatience() time.Duration {
	if x.refereed() {
		return RefereePatience - x.m.Stalled()
	}
	return x.m.peerPatience()
}

func (x *exchange2) patience() time.Duration {
	if wait := x.waiting(); wait == ForForfeit || wait == AtRisk {
		return x.owingFor
	}
	return x.ownPatience()
}

func (x *exchange2) wantsRedial(link int) bool {
	m := x.m
	switch {
	case x.referee != nil:
		return false // everyone dials out to a referee
	case m.recovering || m.now-m.links[link].heard >= RedialAfter:
		return true
	}
	return m.Stalled() >= RedialAfter && x.waiting() != ForForfeit
}
