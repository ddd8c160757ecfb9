package match

import "bridgehead/game/internal/background"

// feedBacklog is how many of the host's messages may wait to be read. Beyond
// that the host waits, so a spectator that is behind holds little in memory.
const feedBacklog = 64

// feedItem is one thing heard from a host: that it has answered, a message, or why nothing more will come.
type feedItem struct {
	connected bool
	hostName  string
	message   []byte
	err       error
}

// feedQueue carries a host's feed to a spectator's loop, which reads it at its own pace.
type feedQueue struct {
	loop  *background.Loop
	items chan feedItem
	next  *feedItem // taken from items and put back; for the loop only
}

func newFeedQueue(loop *background.Loop) *feedQueue {
	return &feedQueue{loop: loop, items: make(chan feedItem, feedBacklog)}
}

func (q *feedQueue) Connected(hostName string) { q.put(feedItem{connected: true, hostName: hostName}) }

func (q *feedQueue) Received(message []byte) { q.put(feedItem{message: message}) }

func (q *feedQueue) put(item feedItem) {
	select {
	case q.items <- item:
		q.loop.Wake()
	case <-q.loop.Context().Done():
	}
}

// take returns the next item, if there is one.
func (q *feedQueue) take() (feedItem, bool) {
	if item := q.next; item != nil {
		q.next = nil
		return *item, true
	}
	select {
	case item := <-q.items:
		return item, true
	default:
		return feedItem{}, false
	}
}

func (q *feedQueue) putBack(item feedItem) { q.next = &item }

// nextIsMessage reports whether a message is waiting.
func (q *feedQueue) nextIsMessage() bool {
	item, ok := q.take()
	if ok {
		q.putBack(item)
	}
	return item.message != nil
}
