package lockstep

import (
	"fmt"
	"time"
)

// A link may carry messagesPerSecond for each multiple of speed, with a burst of
// messageBurst; an honest one carries about 21. A message that asks for the
// match's history counts as resumeCost.
const (
	messagesPerSecond = 200
	messageBurst      = 2000
	resumeCost        = 50
	emoteGap          = time.Second
)

var errFlood = fmt.Errorf("it sent more than %d messages a second", messagesPerSecond)

// rateLimit is a token bucket for one link's messages.
type rateLimit struct {
	credit    time.Duration // a message costs messageTime of it
	nextEmote time.Duration
}

const messageTime = time.Second / messagesPerSecond

func newRateLimit() rateLimit { return rateLimit{credit: messageBurst * messageTime} }

func (r *rateLimit) refill(passed time.Duration) {
	r.credit = min(r.credit+passed, messageBurst*messageTime)
}

func (r *rateLimit) allow(messages int) bool {
	cost := time.Duration(messages) * messageTime
	if r.credit < cost {
		return false
	}
	r.credit -= cost
	return true
}

func (r *rateLimit) allowEmote(now time.Duration) bool {
	if now < r.nextEmote {
		return false
	}
	r.nextEmote = now + emoteGap
	return true
}
