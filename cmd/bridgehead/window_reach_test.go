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

// The other side crashes. Its relay is reached over TCP, and so drops the path when it dies.
func TestAWindowExchangesFreshCodesInMidMatch(t *testing.T) {
	homes := func(t *testing.T) (*desktop, home) {
		wan := newInternet(t)
		other := newHome(t, wan, 2, internet+"2", portChanging)
		other.useServers("turn = 'turn:" + serverAddr + "?transport=tcp'\n" + relayLogin)
		return returning(newHome(t, wan, 1, internet+"1", portChanging).machine, "Ash").launch(), other
	}
	crash := func(d *desktop, other home, p *process) *process {
		d.click("Ready")
		other.awaitTick(40)
		p.kill()
		return other.start("rejoin", "--headless")
	}
	playOn := func(d *desktop, p *process) {
		d.until("the match went on", func(o outline) bool { return !o.says("Waiting for") })
		d.click("Menu", "Resign", "Resign")
		if e := p.last(0); !e.Signed || e.Reason != "resigned" {
			d.t.Errorf("the match ended with %+v", e)
		}
	}
	t.Run("as the host", func(t *testing.T) {
		d, other := homes(t)
		d.click("Host a match", "Allow punching")
		d.control("reply")
		guest := other.start("join", d.copied("Copy invite", "INVITE1-"), "--headless", "--punch", "--bot", "random")
		d.setClipboard(inChat(guest.event("reply").Reply))
		d.click("Paste")
		guest = crash(d, other, guest)
		guest.paste(d.copied("1. Copy the new invite", "INVITE1-"))
		d.shot("exchange-host")
		d.setClipboard(guest.event("reply").Reply)
		d.click("2. Paste their reply")
		playOn(d, guest)
	})
	t.Run("as the guest", func(t *testing.T) {
		d, other := homes(t)
		host := other.start("host", "--headless", "--punch", "--bot", "random")
		d.setClipboard(host.event("listening").Invite)
		d.click("Join a friend", "Paste", "Join", "Punch through")
		host.paste(d.copied("Copy reply", "REPLY1-"))
		host = crash(d, other, host)
		host.notice("send them this new invite")
		d.setClipboard(host.next("invite", func(e event) bool { return e.Invite != "" }).Invite)
		d.control("1. Paste the new invite")
		d.shot("exchange-guest")
		d.click("1. Paste the new invite")
		host.paste(d.copied("2. Copy your reply", "REPLY1-"))
		playOn(d, host)
	})
}
