package match

import (
	"errors"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// line is a connection to the other player. Its goroutines do all the waiting,
// so the session's never blocks on the network.
type line struct {
	conn *link.Conn
	out  chan []byte
}

// lineBacklog is far more stream messages than a match can have unanswered.
const lineBacklog = 1024

// newLine starts a line. It calls receive for each packet and then lost, once,
// from its own goroutines.
func newLine(conn *link.Conn, receive func(*line, lockstep.Packet), lost func(*line, error)) *line {
	l := &line{conn, make(chan []byte, lineBacklog)}
	go func() {
		for data := range l.out {
			if conn.Write(data) != nil {
				break
			}
		}
		conn.Close()
	}()
	go func() {
		for data, err := conn.ReadDatagram(); err == nil; data, err = conn.ReadDatagram() {
			receive(l, lockstep.Packet{Data: data, Datagram: true})
		}
	}()
	go func() {
		data, err := conn.Read(lockstep.MaxMessageSize)
		for ; err == nil; data, err = conn.Read(lockstep.MaxMessageSize) {
			receive(l, lockstep.Packet{Data: data})
		}
		if errors.Is(err, link.ErrClosed) {
			conn.Hangup()
		}
		conn.Abort()
		lost(l, err)
	}()
	return l
}

func (l *line) send(p lockstep.Packet) {
	if p.Datagram {
		l.conn.SendDatagram(p.Data)
		return
	}
	select {
	case l.out <- p.Data:
	default:
		go l.conn.Abort()
	}
}

// finish closes the line once all that is queued has been sent.
func (l *line) finish() { close(l.out) }

// drop abandons the line without suggesting that this side is leaving.
func (l *line) drop() {
	go func() {
		l.conn.Abort()
		close(l.out)
	}()
}
