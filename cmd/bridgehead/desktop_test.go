package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bridgehead/sim"
)

var windowHeight = flag.Int("height", 540, "the height of the window in the window tests")

// desktop is the game in a real window, on a display of its own, in a namespace
// of its own since the host and join screens speak to the local network.
//
// Input goes through the X server, as a player's does. What is on the screen is
// learnt from the game's inspector, whose answers come some frames after each
// question. So a test waits for frames and never for a length of time.
type desktop struct {
	*machine
	size    image.Point
	game    *process
	socket  net.Conn
	answers *json.Decoder
	latest  outline
}

// outline is what one frame offered the player.
type outline struct {
	Size, Mouse image.Point
	Controls    []control
	Texts       []string
}

type control struct {
	ID, Value string
	Bounds    image.Rectangle
	Focused   bool
}

// find returns the control that has a name as its id or its label.
func (o outline) find(name string) (control, bool) {
	i := slices.IndexFunc(o.Controls, func(c control) bool { return c.ID == name || c.Value == name })
	if i < 0 {
		return control{}, false
	}
	return o.Controls[i], true
}

func (o outline) has(name string) bool {
	_, found := o.find(name)
	return found
}

func (o outline) says(text string) bool {
	return slices.ContainsFunc(o.Texts, func(line string) bool { return strings.Contains(line, text) })
}

func newDesktop(t testing.TB, height int) *desktop { return desktopOn(isolated(t), height) }

func desktopOn(m *machine, height int) *desktop {
	t := m.t
	needsPrograms(t, "Xvfb", "xdotool", "xclip")
	d := &desktop{machine: m, size: image.Pt(height*16/9, height)}
	// An abstract socket belongs to the namespace, so displays never collide.
	server := d.command("Xvfb", "-displayfd", "1", "-nolisten", "unix", "-nolock", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", d.size.X, d.size.Y))
	out, _ := server.StdoutPipe()
	d.daemon(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	d.display = ":" + strings.TrimSpace(number)
	return d
}

// returning gives a machine the settings of a player who has been asked the first start's questions.
func returning(m *machine, name string) *desktop {
	path := filepath.Join(m.home, "settings.toml")
	settings, _ := os.ReadFile(path)
	write(m.t, path, fmt.Sprintf("tutorial_offered = true\nname = %q\n%s", name, settings))
	return desktopOn(m, *windowHeight)
}

// open starts the game, and waits until it has drawn a frame.
func (d *desktop) open(args ...string) outline {
	d.t.Helper()
	dir, err := os.MkdirTemp("", "bh") // a test's own folder has too long a name for a socket
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "inspector")})
	if err != nil {
		d.t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	inspected := *d.machine
	inspected.prefix = slices.Concat(d.prefix, []string{"env", "BRIDGEHEAD_TEST_INSPECTOR=" + listener.Addr().String()})
	d.game = inspected.start(append(args, "--verbose")...)
	_ = listener.SetDeadline(time.Now().Add(patience))
	d.socket, err = listener.Accept()
	if err != nil {
		d.t.Fatalf("the window did not open: %v\n%s", err, &d.game.stderr)
	}
	d.answers = json.NewDecoder(d.socket)
	return d.lookAhead(1)
}

// launch opens the game, and does what a window manager would: it fills the screen with it and gives it the keyboard.
func (d *desktop) launch(args ...string) *desktop {
	d.t.Helper()
	if first := d.open(args...).Size; first != image.Pt(min(d.size.X, 1280), min(d.size.Y, 720)) {
		d.t.Errorf("on a screen of %v the window opened at %v", d.size, first)
	}
	d.until("the window filled the screen", func(outline) bool {
		d.xdotool("search", "--sync", "--name", "Bridgehead", "windowsize", "%1", fmt.Sprint(d.size.X), fmt.Sprint(d.size.Y),
			"windowmove", "%1", "0", "0", "windowfocus", "--sync", "%1")
		return d.look().Size == d.size
	})
	return d
}

// settleFrames is how long input takes to show. It may just have missed the first frame; the
// second acts on it, the third draws the effect and settles the focus, and the fourth draws that.
const settleFrames = 4

// look returns a frame that was drawn after all input so far had been acted on.
func (d *desktop) look() outline {
	d.t.Helper()
	return d.lookAhead(settleFrames)
}

func (d *desktop) lookAhead(frames byte) outline {
	d.t.Helper()
	_ = d.socket.SetDeadline(time.Now().Add(patience))
	_, _ = d.socket.Write([]byte{frames}) // if this fails, so does the read
	var o outline
	if err := d.answers.Decode(&o); err != nil {
		d.t.Fatalf("the window stopped drawing: %v\n%s", err, &d.game.stderr)
	}
	d.latest = o
	return o
}

// until returns the first frame that passes a test, starting with the latest that was looked at.
func (d *desktop) until(what string, holds func(outline) bool) outline {
	d.t.Helper()
	deadline := time.Now().Add(patience)
	for !holds(d.latest) {
		if o := d.lookAhead(1); time.Now().After(deadline) {
			d.shot("failure")
			d.t.Fatalf("it never came to pass that %s. The window says %q, has %v, and logged:\n%s", what, o.Texts, o.Controls, &d.game.stderr)
		}
	}
	return d.latest
}

// see waits for some text.
func (d *desktop) see(text string) outline {
	d.t.Helper()
	return d.until(fmt.Sprintf("the window said %q", text), func(o outline) bool { return o.says(text) })
}

// control waits for a control.
func (d *desktop) control(name string) control {
	d.t.Helper()
	c, _ := d.until(fmt.Sprintf("the window had %q", name), func(o outline) bool { return o.has(name) }).find(name)
	return c
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	if out, err := d.command(append([]string{"xdotool"}, args...)...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %q: %v\n%s", args, err, out)
	}
}

// input sends input, and lets the game act on it before any more can come.
func (d *desktop) input(args ...string) {
	d.t.Helper()
	d.xdotool(args...)
	d.look()
}

func (d *desktop) keys(keys string) {
	d.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		d.input("key", "--delay", "0", key)
	}
}

func (d *desktop) moveTo(p image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", fmt.Sprint(p.X), fmt.Sprint(p.Y))
	d.until("the mouse arrived", func(o outline) bool { return o.Mouse == p })
}

func (d *desktop) clickAt(p image.Point) {
	d.t.Helper()
	d.moveTo(p)
	d.input("click", "--delay", "0", "1")
}

// middle waits for a control, and returns its middle.
func (d *desktop) middle(name string) image.Point {
	d.t.Helper()
	r := d.control(name).Bounds
	return r.Min.Add(r.Size().Div(2))
}

// click clicks on controls, one after another.
func (d *desktop) click(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.clickAt(d.middle(name))
	}
}

// quit leaves the game from its title screen.
func (d *desktop) quit() {
	d.t.Helper()
	d.moveTo(d.middle("Quit"))
	d.xdotool("click", "1")
	d.game.last(0)
}

// tile returns the pixel of a place in the arena, which is given in tiles.
func (d *desktop) tile(x, y float64) image.Point {
	d.t.Helper()
	r := d.control("arena").Bounds
	return r.Min.Add(image.Pt(int(float64(r.Dx())*x/sim.Width), int(float64(r.Dy())*y/sim.Height)))
}

// choose steps a choice on until it shows an option.
func (d *desktop) choose(name, option string) {
	d.t.Helper()
	d.until(name+" was "+option, func(o outline) bool {
		c, _ := o.find(name)
		if c.Value != option {
			d.click(name)
		}
		return c.Value == option
	})
}

// fill replaces the text of a field.
func (d *desktop) fill(name, text string) {
	d.t.Helper()
	d.click(name)
	d.keys("ctrl+a")
	d.input("type", "--delay", "0", text)
	if got := d.control(name).Value; got != text {
		d.t.Fatalf("%s holds %q, not %q", name, got, text)
	}
}

func (d *desktop) setClipboard(text string) {
	d.t.Helper()
	d.sh("xclip -i -selection clipboard " + write(d.t, filepath.Join(d.home, "clip"), text) + " >/dev/null 2>&1")
	eventually(d.t, "the clipboard changed", func() bool { return d.sh("xclip -o -selection clipboard 2>&1 || true") == text })
}

// copied clicks a button that copies a code, and returns the code.
func (d *desktop) copied(button, prefix string) (code string) {
	d.t.Helper()
	d.click(button)
	eventually(d.t, "the clipboard held "+prefix, func() bool {
		code = d.sh("xclip -o -selection clipboard 2>&1 || true")
		return strings.HasPrefix(code, prefix)
	})
	return code
}

// shot keeps a screenshot, if BRIDGEHEAD_SHOTS names a folder for them.
func (d *desktop) shot(name string) {
	if dir := os.Getenv("BRIDGEHEAD_SHOTS"); dir != "" {
		needsPrograms(d.t, "import")
		d.look()
		d.sh(fmt.Sprintf("mkdir -p %q; import -window root %q", dir, filepath.Join(dir, fmt.Sprintf("%s-%d.png", name, d.size.Y))))
	}
}

// awaitSaved waits until a file in the home holds some texts.
func (d *desktop) awaitSaved(name string, texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		eventually(d.t, name+" held "+text, func() bool {
			data, _ := os.ReadFile(filepath.Join(d.home, name))
			return strings.Contains(string(data), text)
		})
	}
}
