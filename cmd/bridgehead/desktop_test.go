package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// desktop is the game in a real window, on a display of its own, in a namespace
// of its own since the host and join screens speak to the local network.
type desktop struct {
	*machine
	game  *process
	scale float64 // of the window, against 1280×720
	read  int     // how much of the log has been looked at
}

func newDesktop(t testing.TB, height int) *desktop { return desktopOn(isolated(t), height) }

func desktopOn(m *machine, height int) *desktop {
	t := m.t
	needsPrograms(t, "Xvfb", "xdotool", "xclip")
	d := &desktop{machine: m, scale: float64(height) / 720}
	// An abstract socket belongs to the namespace, so displays never collide.
	server := d.command("Xvfb", "-displayfd", "1", "-nolisten", "unix", "-nolock", "-screen", "0", fmt.Sprintf("%dx%dx24", height*16/9, height))
	out, _ := server.StdoutPipe()
	d.daemon(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	d.display = ":" + strings.TrimSpace(number)
	return d
}

func (d *desktop) launch(args ...string) {
	d.game, d.read = d.start(append(args, "--verbose")...), 0
	// On a small screen, the window opens no larger than that.
	d.await(fmt.Sprintf(`first frame drawn" size=(%.0f,%.0f)`, 1280*min(d.scale, 1), 720*min(d.scale, 1)))
	if d.scale > 1 {
		d.settle() // a window that has only just opened takes back its first size
	}
	d.sh(fmt.Sprintf("xdotool search --sync --name Bridgehead windowsize %%1 %.0f %.0f windowmove %%1 0 0 windowfocus --sync %%1", 1280*d.scale, 720*d.scale))
	d.settle()
}

// logged reports whether the game has logged something since the last such find.
func (d *desktop) logged(text string) bool {
	i := strings.Index(d.game.stderr.String()[d.read:], text)
	if i >= 0 {
		d.read += i + len(text)
	}
	return i >= 0
}

func (d *desktop) await(text string) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !d.logged(text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.shot("failure")
			d.t.Fatalf("the game never logged %q:\n%s", text, &d.game.stderr)
		}
	}
}

// settle waits some frames, even on a busy machine. The window reads the mouse
// once a frame, so a real hand cannot be outrun.
func (d *desktop) settle() {
	time.Sleep(time.Duration(max(1, d.scale*d.scale) * float64(300*time.Millisecond)))
}

func (d *desktop) do(command string) {
	d.sh("xdotool " + command)
	d.settle()
}

func (d *desktop) move(x, y float64) { d.do(fmt.Sprintf("mousemove %.0f %.0f", x*d.scale, y*d.scale)) }

func (d *desktop) click(x, y float64) {
	d.do(fmt.Sprintf("mousemove %.0f %.0f click 1", x*d.scale, y*d.scale))
}

func (d *desktop) keys(keys string) {
	for key := range strings.FieldsSeq(keys) {
		d.do("key " + key)
	}
}

// onField returns where a tile of the arena is in the window.
func onField(x, y float64) (float64, float64) { return 641 + (x-16)*35.2, 111 + y*25.4 }

// shot keeps a screenshot, if BRIDGEHEAD_SHOTS names a folder for them.
func (d *desktop) shot(name string) {
	if dir := os.Getenv("BRIDGEHEAD_SHOTS"); dir != "" {
		needsPrograms(d.t, "import")
		d.settle()
		d.sh(fmt.Sprintf("mkdir -p %q; import -window root %q", dir, filepath.Join(dir, fmt.Sprintf("%s-%.0f.png", name, 720*d.scale))))
	}
}

func (d *desktop) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(d.home, name))
	return string(data)
}
