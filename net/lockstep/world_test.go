package lockstep

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bridgehead/game/replay"
	"bridgehead/net/internal/codec"
	"bridgehead/net/internal/wire1"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// world is two players and a spectator on a simulated network, in simulated
// time. Everything that happens in it follows from its seed.
type world struct {
	t      testing.TB
	random *rand.Rand
	setup  replay.Setup
	rules  *sim.Rules
	now    time.Duration
	nodes  [2]*node // by party
	flight []delivery
	conn   int // the newest connection

	loss, duplication float64
	delay, jitter     time.Duration
	cutUntil          [2]time.Duration // of packets from each party
	streamAt          [2]time.Duration // keeps each direction of a stream in order

	// tamper lets a test make a party dishonest, by rewriting what it sends.
	tamper [2]func(m codec.Message) []codec.Message
	// overhear sees all that a party sends.
	overhear func(from int, data []byte)
}

type delivery struct {
	at       time.Duration
	to, conn int
	packet   Packet
}

// node is one player's process.
type node struct {
	party     int
	key       ed25519.PrivateKey
	deck      sim.Deck
	drift     float64
	peer      *Peer // nil while it is dead
	sim       *sim.Sim
	st        *sim.State
	bot       bot.Bot
	err       error
	replay    *replay.Replay
	journal   []byte
	synced    int // the MustSync that the journal is up to
	restartAt time.Duration
	firstConn int // earlier connections died with an earlier life
	dialled   time.Duration
	desyncAt  sim.Tick
	sent      int // bytes
}

var names = []string{"Ash", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel"}

const slice = 10 * time.Millisecond

func newWorld(t testing.TB, seed uint64, ticks sim.Tick) *world {
	p := pack.Standard()
	mode, _ := p.Mode("rush")
	mode.Rules.Ticks = ticks
	w := &world{t: t, random: rand.New(rand.NewPCG(seed, 1)), delay: 20 * time.Millisecond}
	w.setup = replay.Setup{RulesVersion: 1, Pack: p, Map: pack.Maps()[0], Mode: mode}
	w.rules = w.setup.Rules()
	entropy := rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)})
	for party := range w.nodes {
		key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(party + 1)}, ed25519.SeedSize))
		w.nodes[party] = &node{party: party, key: key, deck: p.Decks[party].Cards, drift: 1, sim: sim.New(w.rules)}
	}
	for party, n := range w.nodes {
		n.peer = NewPeer(Config{
			Party: party, Key: n.key, Name: names[party], PeerKey: proof.KeyOf(w.nodes[1-party].key), PeerName: names[1-party], Random: entropy,
		}, 0)
	}
	w.nodes[proof.Host].peer.Offer(Offer{
		Pack: Content{Digest: proof.Digest(p.Digest)}, Map: Content{Digest: proof.Digest(w.setup.Map.Digest)},
		Mode: "rush", Levels: [2]int32{5, 5}, Speed: 1,
	})
	return w
}

func (n *node) clock(w *world) time.Duration { return time.Duration(float64(w.now) * n.drift) }

func (n *node) match() *Match {
	if n.peer == nil {
		return nil
	}
	return n.peer.Match()
}

func (n *node) exchange() *exchange1 { return n.match().exchange.(*exchange1) }

func (n *node) done() bool { return n.err != nil || n.match() != nil && n.match().Finished() }

// work does what the game's runner does.
func (n *node) work(w *world) {
	if status := n.peer.Status(); status.Open && !status.Ready {
		n.err = n.peer.Ready(n.deck, w.rules.Content)
	}
	if m := n.match(); m != nil {
		if n.st == nil {
			seed, _ := m.Agreement().Lot()
			n.st, n.bot = sim.NewState(w.rules, sim.NewSetup(seed, [2]int32{5, 5})), bot.New(bot.Random, w.rules, sim.NewDice(w.random.Uint32(), 0))
			n.replay = &replay.Replay{Setup: w.setup}
			n.replay.Seat(m.Roster())
			m.Reached(n.st)
		}
		for turn, ok := m.Next(); ok; turn, ok = m.Next() {
			n.think(m)
			n.replay.Record(turn)
			n.sim.Step(n.st, turn)
			if n.st.Tick == n.desyncAt {
				n.st.Sides[0].Buildings[1].Health--
			}
			m.Reached(n.st)
		}
	}
	packets := n.peer.Flush()
	if n.peer.MustSync() != n.synced {
		n.save(w)
	}
	for _, packet := range packets {
		w.send(n, packet)
	}
}

func (n *node) think(m *Match) {
	if n.bot == nil {
		return
	}
	if in, ok := n.bot.Play(bot.View{State: n.st, Seat: m.Seat(), Deck: &n.deck, Delay: m.Delay()}); ok {
		m.Play(in)
	}
}

// file returns the replay of the match that has ended.
func (n *node) file() *replay.Replay {
	end := n.match().End()
	r, _ := n.replay.Conclude(n.st, end.Tick, replay.Reason(end.Cause), n.match().Proof())
	return r
}

func (n *node) stored(w *world) (j Journal) {
	if err := json.Unmarshal(n.journal, &j); err != nil {
		w.t.Fatal(err)
	}
	return j
}

func (n *node) save(w *world) {
	data, err := json.Marshal(n.match().Journal())
	if err != nil {
		w.t.Fatal(err)
	}
	n.journal, n.synced = data, n.peer.MustSync()
}

func (n *node) crash(w *world, down time.Duration) { n.peer, n.st, n.restartAt = nil, nil, w.now+down }

func (n *node) restart(w *world) {
	var err error
	n.peer, err = Rejoin(n.stored(w), n.key, w.rules.Content, nil, n.clock(w))
	if err != nil {
		w.t.Fatal(err)
	}
	n.firstConn, n.dialled = w.conn+1, -time.Hour
	n.save(w)
}

func (w *world) send(from *node, packet Packet) {
	packets := []Packet{packet}
	if tamper := w.tamper[from.party]; tamper != nil {
		m, _ := wire1.Kinds.Decode(packet.Data)
		packets = nil
		for _, m := range tamper(m) {
			_, datagram := m.(*wire1.Frames)
			packets = append(packets, Packet{Data: codec.Encode(m), Datagram: datagram})
		}
	}
	for _, p := range packets {
		w.transmit(from, p)
	}
}

func (w *world) transmit(from *node, p Packet) {
	if from.sent += len(p.Data); w.overhear != nil {
		w.overhear(from.party, p.Data)
	}
	if p.Datagram && len(p.Data) > maxDatagramSize {
		w.t.Fatalf("a datagram has %d bytes", len(p.Data))
	}
	trip := func() time.Duration { return w.delay + time.Duration(w.random.Int64N(int64(w.jitter)+1)) }
	d := delivery{w.now + trip(), 1 - from.party, w.conn, p}
	switch {
	case w.conn < from.firstConn:
	case !p.Datagram:
		for d.at = max(d.at, w.cutUntil[from.party]); w.random.Float64() < w.loss; {
			d.at += 3 * trip()
		}
		d.at = max(d.at, w.streamAt[from.party])
		w.streamAt[from.party], w.flight = d.at, append(w.flight, d)
	case w.now >= w.cutUntil[from.party] && w.random.Float64() >= w.loss:
		if w.flight = append(w.flight, d); w.random.Float64() < w.duplication {
			d.at += 10 * trip()
			w.flight = append(w.flight, d)
		}
	}
}

// redial makes a new connection if both ends can be reached. What is in flight
// on the old one may be lost, or may yet arrive behind the new one's packets.
func (w *world) redial() {
	if w.now < max(w.cutUntil[0], w.cutUntil[1]) || slices.ContainsFunc(w.nodes[:], func(n *node) bool { return n.match() == nil || n.done() }) {
		return
	}
	if w.random.IntN(2) == 0 {
		w.flight = nil
	}
	w.conn, w.streamAt = w.conn+1, [2]time.Duration{}
	for _, n := range w.nodes {
		n.match().Reconnected()
	}
}

func (w *world) step() {
	w.now += slice
	var due []delivery
	w.flight = slices.DeleteFunc(w.flight, func(d delivery) bool {
		if d.at <= w.now {
			due = append(due, d)
		}
		return d.at <= w.now
	})
	for _, d := range due {
		if n := w.nodes[d.to]; n.peer != nil && !n.done() && d.conn >= n.firstConn {
			n.err = n.peer.Receive(n.clock(w), d.packet)
			n.work(w)
		}
	}
	for _, n := range w.nodes {
		if n.peer == nil && w.now >= n.restartAt {
			n.restart(w)
		}
		if n.peer == nil || n.done() {
			continue
		}
		if n.err = n.peer.Advance(n.clock(w), 2*w.delay+w.jitter); n.err == nil {
			n.work(w)
		}
		if n.peer.WantsRedial(0) && w.now > n.dialled+RedialAfter {
			n.dialled = w.now
			w.redial()
		}
	}
}

// until runs the world until something holds, which must be within a limit.
func (w *world) until(limit time.Duration, holds func() bool) {
	w.t.Helper()
	for deadline := w.now + limit; !holds(); w.step() {
		if w.now > deadline {
			w.t.Fatalf("still waiting after %v", limit)
		}
	}
}

func (w *world) reach(tick sim.Tick) {
	w.t.Helper()
	w.until(5*time.Minute, func() bool {
		return !slices.ContainsFunc(w.nodes[:], func(n *node) bool { return n.st == nil || n.st.Tick < tick })
	})
}

func (w *world) finish() {
	w.t.Helper()
	w.until(10*time.Minute, func() bool { return w.nodes[0].done() && w.nodes[1].done() })
}

// expectAgreement checks that both sides played the match out and signed one end.
func (w *world) expectAgreement() {
	w.t.Helper()
	for _, n := range w.nodes {
		if n.err != nil {
			w.t.Fatalf("party %d: %v", n.party, n.err)
		}
		end, record := n.match().End(), n.match().Record()
		if end.Cause != PlayedOut || *end != *w.nodes[0].match().End() || record.Agreed == nil || record.Agreed[0].Tick != end.Tick {
			w.t.Fatalf("party %d ended with %+v, signed up to %d; the host with %+v", n.party, end, n.exchange().agreedTick(), w.nodes[0].match().End())
		}
	}
}

// spectate follows a feed to its end.
func (w *world) spectate(feed [][]byte) *Spectator {
	w.t.Helper()
	_, agreement, err := ReadBegin(feed[0])
	if err != nil {
		w.t.Fatal(err)
	}
	seed, _ := agreement.Lot()
	s, st := NewSpectator(agreement, w.rules.Content), sim.NewState(w.rules, sim.NewSetup(seed, [2]int32{5, 5}))
	s.Reached(st)
	for _, data := range feed[1:] {
		s.Receive(data)
		for turn, ok := s.Next(); ok; turn, ok = s.Next() {
			w.nodes[0].sim.Step(st, turn)
			s.Reached(st)
		}
	}
	s.Lost()
	return s
}
