package main

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gagliardetto/solana-go/base58"

	"bridgehead/game/wallet"
	"bridgehead/net/stake"
	"bridgehead/sim/pack"
)

var allStakes = flag.Bool("all-stakes", false, "play the staked matches that wait out a time limit, and put a kill at every step")

// slow skips a case that takes minutes, or that is one of very many.
func slow(t *testing.T) { slowUnless(t, false) }

// slowUnless is slow for all but the few cases that every run plays.
func slowUnless(t *testing.T, sampled bool) {
	if !sampled && !*allStakes {
		t.Skip("this runs with -all-stakes")
	}
}

const (
	staked         = "0.05"
	stakedLamports = 50_000_000
	pastDeadline   = 48 * time.Hour
	neither        = -1 // in place of a player
)

// wager is a staked match between two processes, on a chain of its own. Player 0 hosts it, unless a room does.
//
// The match is too short for a tower to be hit, so it is drawn unless the players' levels differ.
type wager struct {
	t        *testing.T
	chain    *chain
	players  [2]*staker
	hall     *staker // the room's machine, if there is a referee
	terms    []string
	flags    [2][]string // for each player
	room     *process
	address  string        // the host's or the room's
	rooms    []*process    // all that it has run as
	sides    [2]*process   // each player's newest process
	runs     [2][]*process // all that each has run
	launched chan struct{} // closed once the players' first processes are in sides
}

func newWager(t *testing.T, refereed bool, terms ...string) *wager {
	t.Helper()
	w := &wager{t: t, chain: startChain(t), launched: make(chan struct{})}
	for i := range w.players {
		w.players[i] = w.chain.newStaker(t)
	}
	if refereed {
		w.hall = w.chain.newStaker(t)
	}
	brief := pack.Standard().Text + "\n[modes.blink]\nname = 'Blink'\nabout = 'Over at once.'\nlength = 3\n"
	w.terms = append([]string{
		"--headless", "--verbose", "--listen", ownAddress(), "--pack", write(t, filepath.Join(t.TempDir(), "brief.toml"), brief),
		"--mode", "blink", "--speed", "4", "--stake", staked,
	}, terms...)
	if !slices.Contains(terms, "--levels") {
		w.terms = slices.Insert(w.terms, 0, "--levels", "1,10")
	}
	t.Cleanup(w.explainFailure)
	return w
}

func (w *wager) explainFailure() {
	if !w.t.Failed() {
		return
	}
	for i, runs := range w.runs {
		for _, p := range runs {
			w.t.Logf("player %d ran %v:\n%s%s", i, p.cmd.Args[2:4], &p.stdout, &p.stderr)
		}
		w.t.Logf("player %d asked %v", i, w.players[i].requested())
	}
	for _, room := range w.rooms {
		w.t.Logf("the room said:\n%s%s", &room.stdout, &room.stderr)
	}
}

func (w *wager) run(player int, args ...string) *process {
	p := w.players[player].start(args...)
	w.sides[player] = p
	w.runs[player] = append(w.runs[player], p)
	return p
}

func (w *wager) join(player int, invite string) {
	w.run(player, append([]string{"join", invite, "--headless", "--verbose", "--accept-stake", staked}, w.flags[player]...)...)
}

func (w *wager) start() {
	w.t.Helper()
	defer close(w.launched)
	if w.hall == nil {
		listening := w.run(0, slices.Concat([]string{"host"}, w.terms, w.flags[0])...).event("listening")
		w.address = listening.Address
		w.join(1, listening.Invite)
		return
	}
	invite := w.openRoom()
	w.join(0, invite)
	w.join(1, invite)
}

// openRoom starts the room, always on the same port, and returns its invite.
func (w *wager) openRoom() string {
	w.t.Helper()
	w.room = w.hall.start(append([]string{"room"}, w.terms...)...)
	w.rooms = append(w.rooms, w.room)
	listening := w.room.event("listening")
	w.address = listening.Address
	return listening.Invite
}

// await waits for a player's newest process to end, with any status.
func (w *wager) await(player int) {
	w.t.Helper()
	const longestWait = 5 * time.Minute // funding is called off after three
	p := w.sides[player]
	timer := time.AfterFunc(longestWait, func() { _ = p.cmd.Process.Kill() })
	_ = p.wait()
	if !timer.Stop() {
		w.t.Fatalf("player %d's process did not end", player)
	}
}

// play plays the match, and waits until both players have ended.
func (w *wager) play() {
	w.t.Helper()
	w.start()
	w.await(0)
	w.await(1)
}

// settle has each player settle what it can, once some time has passed.
func (w *wager) settle(after time.Duration) {
	w.t.Helper()
	w.chain.Advance(after)
	for player := range w.players {
		w.run(player, "stakes", "settle").last(0)
	}
}

// linesOf returns the lines of one kind that some processes have printed.
func linesOf[T any](kind string, runs ...*process) (lines []T) {
	for _, p := range runs {
		for text := range strings.Lines(p.stdout.String()) {
			var line T
			if strings.Contains(text, `"event":"`+kind+`"`) && json.Unmarshal([]byte(text), &line) == nil {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// winner returns the player who won the match by any result that was printed, which must all agree.
func (w *wager) winner() int {
	w.t.Helper()
	winner := neither
	for player, runs := range w.runs {
		for _, result := range linesOf[event]("result", runs...) {
			if result.Winner == nil {
				continue
			}
			claimed := player
			if *result.Winner != *result.Seat {
				claimed = 1 - player
			}
			if winner == 1-claimed {
				w.t.Fatal("the results name both players as the winner")
			}
			winner = claimed
		}
	}
	return winner
}

// transaction is one that has landed.
type transaction struct {
	signature string
	payer     int
	fee       int64
	failed    bool
}

// transactions returns all that the players have landed, oldest first. Each names both wallets.
func (w *wager) transactions() (list []transaction) {
	w.t.Helper()
	history := ask[[]struct{ Signature string }](w.chain, "getSignaturesForAddress", `"%v",{"commitment":"confirmed"}`, w.players[0].address)
	for _, past := range slices.Backward(history[:len(history)-1]) { // the oldest is the airdrop
		found := ask[struct {
			Transaction [1][]byte
			Meta        struct {
				Fee int64
				Err json.RawMessage
			}
		}](w.chain, "getTransaction", `%q,{"commitment":"confirmed"}`, past.Signature)
		// The payer is the first key, after the signatures, the message's header and the two counts.
		raw := found.Transaction[0]
		payer := stake.Address(raw[1+64*int(raw[0])+3+1:])
		player := slices.IndexFunc(w.players[:], func(s *staker) bool { return s.address == payer })
		list = append(list, transaction{past.Signature, player, found.Meta.Fee, string(found.Meta.Err) != "null"})
	}
	return list
}

// funder returns who paid for the funding, which in a room depends on who came first.
func (w *wager) funder() int { return w.transactions()[0].payer }

// expectPaid checks that the escrow was funded once and paid out once, to a winner or to
// neither, and each balance to the lamport. It returns the payment.
func (w *wager) expectPaid(winner int) transaction {
	w.t.Helper()
	all := w.transactions()
	succeeded := slices.DeleteFunc(slices.Clone(all), func(tx transaction) bool { return tx.failed })
	if len(succeeded) != 2 || succeeded[0].fee != fundingFee {
		w.t.Fatalf("the chain has %+v, and not one funding and one payment", all)
	}
	for player, s := range w.players {
		gain, state := int64(0), stake.Refunded
		switch winner {
		case player:
			gain, state = stakedLamports, stake.Won
		case 1 - player:
			gain, state = -stakedLamports, stake.Lost
		}
		for _, tx := range all {
			if tx.payer == player {
				gain -= tx.fee
			}
		}
		if s.gain() != gain {
			w.t.Errorf("player %d has gained %d lamports, want %d; the chain has %+v", player, s.gain(), gain, all)
		}
		line := lineFrom[escrowLine](s.machine, "stakes", "list", "--all")
		if line.State != state || line.Signature != succeeded[1].signature || w.chain.balance(line.Escrow) != 0 {
			w.t.Errorf("player %d lists %+v, want %s by %s", player, line, state, succeeded[1].signature)
		}
	}
	w.expectKeysKept()
	return succeeded[1]
}

// expectSettled is like expectPaid, but also checks who paid out and at what fee, and that nobody paid any other.
func (w *wager) expectSettled(winner, payer int, fee int64) {
	w.t.Helper()
	payment := w.expectPaid(winner)
	if all := w.transactions(); len(all) != 2 || payment.payer != payer || payment.fee != fee || (w.hall == nil && w.funder() != 0) {
		w.t.Errorf("the chain has %+v, want a payment by player %d at a fee of %d", all, payer, fee)
	}
	for player, runs := range w.runs {
		if lines := linesOf[settledLine]("settled", runs...); len(lines) != 1 || lines[0].Signature != payment.signature {
			w.t.Errorf("player %d was told %+v", player, lines)
		}
	}
}

// expectHeld checks that both stakes are in the escrow, even an hour after the match.
func (w *wager) expectHeld() {
	w.t.Helper()
	w.settle(time.Hour)
	line := lineFrom[escrowLine](w.players[0].machine, "stakes")
	if all := w.transactions(); len(all) != 1 || line.State != stake.Open || w.players[1-w.funder()].gain() != -stakedLamports {
		w.t.Fatalf("before the deadline, the chain has %+v and the stake is %+v", all, line)
	}
}

// expectUntouched checks that nothing was taken from either wallet, and that neither thinks otherwise.
func (w *wager) expectUntouched() {
	w.t.Helper()
	for player, s := range w.players {
		if pending, err := wallet.Pending(s.profile()); s.gain() != 0 || len(pending) > 0 || err != nil {
			w.t.Errorf("player %d has gained %d lamports, and waits for %+v, %v", player, s.gain(), pending, err)
		}
	}
	w.expectKeysKept()
}

// expectKeysKept checks that no wallet's key is in any output or any file but its own.
func (w *wager) expectKeysKept() {
	w.t.Helper()
	texts := map[string]string{}
	for i, p := range slices.Concat(w.runs[0], w.runs[1], w.rooms) {
		texts[fmt.Sprint("the output of process ", i)] = p.stdout.String() + p.stderr.String()
	}
	for _, s := range append(w.players[:], w.hall) {
		if s == nil {
			continue
		}
		must(w.t, filepath.WalkDir(s.home, func(path string, _ fs.DirEntry, _ error) error {
			if data, err := os.ReadFile(path); err == nil && path != wallet.KeyPath(s.profile()) {
				texts[path] = string(data)
			}
			return nil
		}))
	}
	for _, s := range w.players {
		for name, text := range texts {
			if holdsKey(text, s.key()) {
				w.t.Errorf("a wallet's key is in %s", name)
			}
		}
	}
}

func (s *staker) key() (key []byte) {
	data, err := os.ReadFile(wallet.KeyPath(s.profile()))
	must(s.t, err)
	must(s.t, json.Unmarshal(data, &key))
	return key
}

// holdsKey reports whether a text has the secret half of a key in it, in any of the ways that Go or Solana writes bytes.
func holdsKey(text string, key []byte) bool {
	secret := key[:32]
	numbers := strings.Trim(fmt.Sprintf("%d", secret), "[]")
	forms := []string{
		string(secret), hex.EncodeToString(secret), numbers, strings.ReplaceAll(numbers, " ", ","),
		base58.Encode(secret), base58.Encode(key),
	}
	for skip := range 3 { // base 64 depends on where the bytes begin
		forms = append(forms, base64.StdEncoding.EncodeToString(secret[skip:skip+30]))
	}
	return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
}

func TestAKeyIsFoundHoweverItIsWritten(t *testing.T) {
	keyFile := stake.NewKeyFile()
	var key []byte
	must(t, json.Unmarshal(keyFile, &key))
	wrapped, _ := json.Marshal(slices.Concat([]byte("x"), key))
	for _, text := range []string{string(keyFile), string(key), fmt.Sprintf("%x", key), fmt.Sprintf("%d", key), string(wrapped), base58.Encode(key)} {
		if !holdsKey(text, key) || holdsKey(text, bytes.Repeat([]byte{1}, len(key))) {
			t.Errorf("the search goes wrong in %q", text)
		}
	}
}
