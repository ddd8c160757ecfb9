package main

import (
	"slices"
	"strings"
	"testing"
)

func TestTheJoinScreenListsAHostNearby(t *testing.T) {
	lan := newSwitch(t)
	host := isolated(t).plug(lan, "eth0", "192.168.1.1/24").start("host", "--headless", "--lan", "--name", "Birch")
	host.event("listening")
	d := returning(isolated(t).plug(lan, "eth0", "192.168.1.2/24"), "Ash").launch()
	d.click("Join a friend")
	rows := d.see("Birch").Controls
	d.shot("nearby")
	d.click(rows[slices.IndexFunc(rows, func(c control) bool { return strings.HasPrefix(c.ID, "host Birch") })].ID)
	d.see("Connection: local network or VPN")
}

func TestTwoWindowsPunchThroughAndPlayARematch(t *testing.T) {
	wan := newInternet(t)
	host := returning(newHome(t, wan, 1, internet+"1", "").machine, "Ash").launch()
	guest := returning(newHome(t, wan, 2, internet+"2", "").machine, "Birch").launch()
	both := []*desktop{host, guest}
	host.click("Host a match", "Allow punching")
	host.control("reply")
	guest.setClipboard(host.copied("Copy invite", "INVITE1-"))
	host.shot("punch-host")

	guest.click("Join a friend")
	guest.keys("ctrl+v Return")
	guest.control("Punch through")
	guest.shot("punch-offer")
	guest.click("Punch through")
	host.setClipboard(guest.copied("Copy reply", "REPLY1-"))
	guest.shot("punch-reply")

	host.click("Paste")
	for _, d := range both {
		d.see("Connection: punched through the routers")
		d.click("Ready")
	}
	host.click("Menu", "Resign", "Resign")
	host.click("Rematch")
	guest.control("Accept the rematch")
	guest.shot("rematch")
	guest.click("Accept the rematch", "Menu", "Resign", "Resign")
	host.see("Victory")
	guest.control("Rematch")
	eventually(t, "the guest's history had both matches", func() bool { return guest.start("history").last(0).Matches == 2 })
	if v := guest.recorded().Verify(); !v.Signed {
		t.Errorf("the rematch verifies as %+v", v)
	}
}
