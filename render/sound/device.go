package sound

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// mayHaveDevice is false on a Linux machine with no sign of any way to make
// sound. Asking ALSA there would fill the terminal with its complaints.
func mayHaveDevice() bool {
	if runtime.GOOS != "linux" || os.Getenv("PULSE_SERVER") != "" {
		return true
	}
	return slices.ContainsFunc([]string{
		"/dev/snd", "/etc/asound.conf", filepath.Join(os.Getenv("HOME"), ".asoundrc"),
		filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "pulse", "native"),
	}, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}
