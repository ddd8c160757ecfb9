package link

import (
	"sync"
	"time"
)

// hearing is when a connection's count of received packets was last seen to rise.
type hearing struct {
	mu      sync.Mutex
	packets uint64
	at      time.Time
}

// Silence returns for how long nothing at all has come from the other end,
// which on a sound connection sends something about every second. It is only as
// exact as its calls are frequent, and errs on the short side.
func (c *Conn) Silence() time.Duration {
	h := &c.hearing
	h.mu.Lock()
	defer h.mu.Unlock()
	if packets := c.conn.ConnectionStats().PacketsReceived; packets != h.packets || h.at.IsZero() {
		h.packets, h.at = packets, time.Now()
	}
	return time.Since(h.at)
}
