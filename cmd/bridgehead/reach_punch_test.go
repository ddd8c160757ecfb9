package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bridgehead/net/link"
)

const (
	punched = "punched through the routers"
	relayed = "relayed"
)

// paste types a line on a process's standard input.
func (p *process) paste(line string) {
	p.t.Helper()
	if _, err := fmt.Fprintln(p.stdin, line); err != nil {
		p.t.Fatal(err)
	}
}

// exchangeCodes does what two players would, and returns once the host has the
// reply. It also returns the invite, and the bytes that the two codes carry for punching.
func exchangeCodes(t *testing.T, a, b home, hostFlags ...string) (host, guest *process, invite, halves string) {
	host = a.hostRush(append(hostFlags, "--punch")...)
	invite = host.event("listening").Invite
	guest = b.start("join", invite, "--headless", "--punch")
	reply := guest.event("reply").Reply
	host.paste(reply)
	parsed, _ := link.Resolve(t.Context(), invite)
	half, _ := link.ParseReply(reply)
	return host, guest, invite, string(parsed.Punch) + string(half)
}

var routerKinds = []routerKind{fullCone, portRestricted, portChanging}

// manualSaysPunched reads the manual's table of routers, by the host's kind and then the guest's.
func manualSaysPunched(t *testing.T) map[[2]routerKind]bool {
	text := manual(t)
	if !strings.Contains(text, "| Host's router | Guest's: full-cone | Guest's: port-restricted | Guest's: port-changing |") {
		t.Fatal("the manual's table of routers has other columns")
	}
	table := map[[2]routerKind]bool{}
	for _, host := range routerKinds {
		_, row, _ := strings.Cut(text, "\n| "+string(host)+" |")
		cells := strings.Split(row, "|")
		for i, guest := range routerKinds {
			cell := strings.TrimSpace(cells[i])
			if cell != "punched" && cell != "needs a relay" {
				t.Fatalf("for %s against %s the manual says %q", host, guest, cell)
			}
			table[[2]routerKind{host, guest}] = cell == "punched"
		}
	}
	return table
}

// The routers here forget a silent port after 15 s, and the players take 20 s
// over the reply. With BRIDGEHEAD_PASSING=12m they take that long instead.
func TestEveryPairOfRoutersDoesAsTheManualSays(t *testing.T) {
	t.Parallel()
	passing := 20 * time.Second
	if long, err := time.ParseDuration(os.Getenv("BRIDGEHEAD_PASSING")); err == nil {
		passing = long
	}
	wan := newInternet(t)
	var homes [2]map[routerKind]home
	for side := range homes {
		homes[side] = map[routerKind]home{}
		for i, kind := range routerKinds {
			n := 1 + 3*side + i
			homes[side][kind] = newHome(t, wan, n, fmt.Sprint(internet, n), kind)
			homes[side][kind].forgetAfter(15 * time.Second)
		}
	}

	// The pairs mostly wait, so all of them take each step together.
	type pair struct {
		name, want, reply string
		guestHome         home
		host, guest       *process
	}
	var pairs []*pair
	for kinds, punches := range manualSaysPunched(t) {
		for relay, settings := range map[string][2]string{"no relay": {}, "the host's relay": {withRelay, ""}, "the guest's relay": {"", withRelay}} {
			p := &pair{name: fmt.Sprintf("a %s host and a %s guest with %s", kinds[0], kinds[1], relay)}
			switch {
			case punches:
				p.want = punched
			case relay != "no relay":
				p.want = relayed
			}
			p.guestHome = homes[1][kinds[1]].anotherPlayer(settings[1])
			p.host = homes[0][kinds[0]].anotherPlayer(settings[0]).start("host", "--headless", "--punch", "--listen", ":0")
			p.guest = p.guestHome.start("join", p.host.event("listening").Invite, "--headless", "--punch")
			pairs = append(pairs, p)
		}
	}
	for _, p := range pairs {
		p.reply = p.guest.event("reply").Reply
	}
	time.Sleep(passing)
	for _, p := range pairs {
		p.host.paste(p.reply)
	}
	for _, p := range pairs {
		e := p.host.next("match or failure", func(e event) bool { return e.Event == "started" || strings.Contains(e.Text, "found no way") })
		if e.Path != p.want {
			t.Errorf("%s: the path is %q, want %q. %s", p.name, e.Path, p.want, e.Text)
		} else if p.want == "" {
			p.host.event("invite") // a fresh one, for another try
			for _, text := range []string{e.Text, p.guest.notice("changes ports").Text} {
				if !strings.Contains(text, "name a TURN relay") {
					t.Errorf("%s: a player was told %q", p.name, text)
				}
			}
		}
		p.host.kill()
		p.guest.kill()
	}
}

func TestAHostThatMovesToAnotherNetworkPunchesFromThere(t *testing.T) {
	t.Parallel()
	wan := newInternet(t)
	a, b := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portRestricted)
	host := a.hostRush("--punch")
	host.event("listening")
	a.router.sh("ip addr flush dev wan; ip addr add " + internet + "3/24 dev wan")
	a.sh("ip -4 addr flush dev eth0; ip addr add 192.168.1.3/24 dev eth0; ip route add default via 192.168.1.1")
	moved := host.next("invite from the new network", func(e event) bool { return e.Address == "192.168.1.3:47320" })
	guest := b.start("join", moved.Invite, "--headless", "--punch")
	host.paste(guest.event("reply").Reply)
	host.event("started")
}

func TestAPunchedMatchSurvivesAnOutage(t *testing.T) {
	t.Parallel()
	wan := newInternet(t)
	a, b := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portRestricted)
	host, guest, _, _ := exchangeCodes(t, a, b)
	playThrough(t, host, guest, punched, b.outage)
}

func TestARelayedMatchSurvivesAnOutage(t *testing.T) {
	t.Parallel()
	for owner, name := range []string{"the host's", "the guest's"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wan := newInternet(t)
			homes := [2]home{newHome(t, wan, 1, internet+"1", portChanging), newHome(t, wan, 2, internet+"2", portChanging)}
			homes[owner].useServers("turn = '" + serverAddr + ":3478'\n" + relayLogin)
			host, guest, _, halves := exchangeCodes(t, homes[0], homes[1])
			playThrough(t, host, guest, relayed, homes[owner].outage)
			shared := halves + string(homes[owner].recorded().Encode())
			if strings.Contains(shared, relayPassword) || strings.Contains(shared, serverAddr) {
				t.Error("the relay's password or address got into a code or the replay")
			}
		})
	}
}

// newCertificate writes a self-signed certificate for the relay, and its key.
func newCertificate(t *testing.T) (certFile, keyFile string) {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.ParseIP(serverAddr)}}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	save := func(kind string, der []byte) string {
		return write(t, filepath.Join(t.TempDir(), "file.pem"), string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	return save("CERTIFICATE", cert), save("PRIVATE KEY", private)
}

func TestARelayIsReachedWhereUDPIsBlocked(t *testing.T) {
	t.Parallel()
	cert, key := newCertificate(t)
	wan := newInternet(t, "cert="+cert, "pkey="+key)
	office, friend := newHome(t, wan, 1, internet+"1", portRestricted), newHome(t, wan, 2, internet+"2", portChanging)
	office.router.sh("nft insert rule inet filter forward meta l4proto udp drop")

	untrusting := office.anotherPlayer("turn = 'turns:" + serverAddr + "'\n" + relayLogin)
	untrusting.hostRush("--punch", "--listen", ":0").notice("No STUN or TURN server answered")

	for _, url := range []string{"turns:" + serverAddr, "turn:" + serverAddr + "?transport=tcp"} {
		a := office.anotherPlayer("turn = '" + url + "'\n" + relayLogin)
		a.prefix = append(a.prefix[:4:4], "env", "SSL_CERT_FILE="+cert)
		host, guest, _, _ := exchangeCodes(t, a, friend)
		if path := host.event("started").Path; path != relayed {
			t.Errorf("by %s the path is %q", url, path)
		}
		host.kill()
		guest.kill()
	}
}

// kill ends a process as a crash would.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	for range p.events {
	}
}

func TestARelayBehindACloudsRouter(t *testing.T) {
	t.Parallel()
	wan := newSwitch(t)
	cloud := newHome(t, wan, 9, serverAddr, portRestricted)
	cloud.router.sh(`nft 'add rule inet filter prerouting iifname "wan" udp dport { 3478, 49152-49407 } dnat ip to 192.168.9.2; add rule inet filter forward ct status dnat accept'`)
	cloud.followRelaySteps(relaySteps(t), "external-ip="+serverAddr+"/192.168.9.2")
	a, b := newHome(t, wan, 1, internet+"1", portChanging), newHome(t, wan, 2, internet+"2", portChanging)
	a.useServers(withRelay)
	host, _, _, _ := exchangeCodes(t, a, b)
	if path := host.event("started").Path; path != relayed {
		t.Errorf("the path is %q", path)
	}
}
