package main

import (
	"os"
	"path/filepath"
	"testing"
)

// atTheMenu opens the game past its first-start question.
func atTheMenu(m *machine) *desktop {
	path := filepath.Join(m.home, "settings.toml")
	settings, _ := os.ReadFile(path)
	write(m.t, path, "tutorial_offered = true\n"+string(settings))
	d := desktopOn(m, *windowHeight)
	d.launch()
	return d
}

// pasteFrom carries what one player has copied to the other's clipboard.
func (d *desktop) pasteFrom(other *desktop) {
	path := write(d.t, filepath.Join(d.home, "clip"), other.sh("xclip -o -selection clipboard"))
	d.sh("xclip -i -selection clipboard " + path + " >/dev/null 2>&1")
	d.keys("ctrl+v")
}

func TestTheJoinScreenListsAHostNearby(t *testing.T) {
	lan := newSwitch(t)
	host := isolated(t).plug(lan, "eth0", "192.168.1.1/24").start("host", "--headless", "--lan", "--name", "Birch")
	host.event("listening")
	d := atTheMenu(isolated(t).plug(lan, "eth0", "192.168.1.2/24"))
	d.click(928, 602)
	d.await(`"hosts nearby" count=1`)
	d.shot("nearby")
	d.click(400, 306)
	d.await(`path="local network or VPN"`)
}

func TestTwoWindowsPunchThroughAndPlayARematch(t *testing.T) {
	wan := newInternet(t)
	host, guest := atTheMenu(newHome(t, wan, 1, internet+"1", "").machine), atTheMenu(newHome(t, wan, 2, internet+"2", "").machine)
	both := []*desktop{host, guest}
	host.click(640, 602)
	host.await("online")
	host.click(290, 424) // Allow punching
	host.await("ready to punch")
	host.settle()
	host.click(1000, 212) // Copy invite
	host.shot("punch-host")

	guest.click(928, 602)
	guest.await("scene.join")
	guest.settle()
	guest.pasteFrom(host)
	guest.keys("Return")
	guest.await("no address answered")
	guest.shot("punch-offer")
	guest.click(885, 503)
	guest.await("ready to punch")
	guest.settle()
	guest.click(920, 328) // Copy reply
	guest.shot("punch-reply")

	host.click(500, 480)
	host.pasteFrom(guest)
	host.keys("Return")
	for _, d := range both {
		d.await(`path="punched through the routers"`)
		d.settle()
		d.click(985, 611) // Ready
	}
	for round, loser := range both {
		loser.await("match began")
		loser.settle()
		loser.keys("Escape Down Down Return Right Return")
		for _, d := range both {
			if d.await("summary shown"); round == 0 {
				d.shot("rematch")
				d.click(990, 602)
			}
		}
	}
	if e := guest.start("history").last(0); e.Matches != 2 || !guest.recorded().Verify().Signed {
		t.Errorf("the guest's history is %+v", e)
	}
}
