package sound

import "time"

// buffers returns how much sound the system's device and our own player hold
// ahead. Less is quicker to answer a click, and too little crackles.
func buffers(goos string) (device, player time.Duration) {
	if goos == "darwin" || goos == "windows" {
		// Zero asks for oto's own size, the least that it has found to work there. Those
		// drivers take up to 50 ms at once, and the player must have that much ready.
		return 0, 80 * time.Millisecond
	}
	return 30 * time.Millisecond, 40 * time.Millisecond
}
