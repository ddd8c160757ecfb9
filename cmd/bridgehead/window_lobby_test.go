package main

import (
	"path/filepath"
	"testing"
)

// beside returns a desktop with a home of its own, in the same namespace.
func (d *desktop) beside(name string) *desktop {
	m := *d.machine
	m.home = d.t.TempDir()
	return returning(&m, name)
}

func TestTermsThatChangeBeforeARematchMustBeSeenAndAccepted(t *testing.T) {
	host := returning(isolated(t), "Ash").launch("host", "--listen", "127.0.0.1:47001")
	guest := host.beside("Ash").launch("join", "127.0.0.1:47001")
	host.click("Ready")
	guest.shot("same-names")
	guest.click("Ready")
	host.click("Menu", "Resign", "Resign")
	guest.click("Rematch")

	host.click("To the lobby", "Their level")
	host.keys("Left Left")
	host.click("Ready")
	guest.until("the guest was no longer ready", func(o outline) bool { return !o.says("Waiting for the opponent") })
	guest.shot("new-terms-summary")
	guest.keys("Return")
	guest.see("The host has changed your level.")
	guest.see("Level 4")
	guest.control("Accept the new terms")
	guest.shot("new-terms-lobby")
	guest.keys("Return")
	guest.see("Lv 4")
}

func TestAVoidNamesWhoIsAtFault(t *testing.T) {
	d := returning(isolated(t), "Ash")
	faulty := &machine{t: t, home: t.TempDir(), prefix: d.prefix}
	host := faulty.start("host", "--headless", "--listen", "127.0.0.1:0", "--private", "--name", "Birch", "--inject-desync", "10")
	d.launch("join", host.event("listening").Invite).click("Ready")
	d.see("Nobody wins.")
	d.control("Details")
	d.shot("void")
	if !d.latest.says("At fault: Birch.") {
		t.Errorf("the window says %q", d.latest.Texts)
	}
}

func TestANameIsAskedForOnceBeforeMeetingOthers(t *testing.T) {
	d := returning(isolated(t), "Player").launch()
	d.click("Join a friend")
	d.control("name")
	d.shot("name")
	d.input("type", "--delay", "0", "Ash")
	d.keys("Return")
	d.see("firewall")
	d.shot("nobody-nearby")
	d.awaitSaved("settings.toml", "name = 'Ash'")
	d.click("Back", "Host a match")
	d.see("Waiting for a friend")
}

func TestOneBadSettingGetsANoticeAndCostsNoOther(t *testing.T) {
	m := isolated(t)
	write(t, filepath.Join(m.home, "settings.toml"), "music_volume = 500\n")
	d := returning(m, "Ash")
	if first := d.open(); !first.says("line 3: a volume must be from 0 to 100") || !first.has("Play a bot") {
		t.Errorf("the first frame says %q", first.Texts)
	}
	d.shot("bad-setting")
}

func TestAWindowQueuesInARoomAndIsToldOfItsReferee(t *testing.T) {
	m := isolated(t)
	elsewhere := func(args ...string) *process {
		other := *m
		other.home = t.TempDir()
		return other.start(append(args, "--headless")...)
	}
	invite := elsewhere("room", "--name", "The Glade", "--listen", "127.0.0.1:47001").event("listening").Invite
	d := returning(m, "Ash").launch()
	d.setClipboard(invite)
	d.click("Join a friend", "Paste", "Join", "Find a match")
	d.see("You are in the queue")
	d.shot("room-queue")
	opponent := elsewhere("join", invite, "--name", "Birch", "--bot", "random")
	d.control("Ready")
	d.see("Referee: The Glade")
	d.shot("room-lobby")
	d.click("Ready")
	opponent.event("started")
	opponent.kill()
	d.see("They forfeit it in")
	d.shot("room-outage")
}

func TestAWindowThatComesBackToARoomIsShownItsForfeit(t *testing.T) {
	m := isolated(t)
	hall, other := *m, *m
	hall.home, other.home = t.TempDir(), t.TempDir()
	room := hall.start("room", "--headless", "--name", "The Glade", "--listen", "127.0.0.1:47001")
	invite := room.event("listening").Invite
	crasher := m.start("join", invite, "--headless", "--name", "Ash")
	other.start("join", invite, "--headless", "--name", "Birch").event("started")
	crasher.event("started")
	crasher.kill()
	room.event("result")

	d := returning(m, "Ash").launch()
	d.setClipboard(invite)
	d.click("Join a friend", "Paste", "Join")
	d.see("Defeat")
	d.shot("room-forfeit")
}
