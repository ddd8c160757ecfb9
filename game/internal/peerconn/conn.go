package peerconn

import (
	"errors"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// maxBacklog is far more stream messages than a match can have unanswered.
const maxBacklog = 1024

// conn is one connection. Its goroutines do all the waiting, so that the loop
// never blocks on the network.
type conn struct {
	*link.Conn
	backlog chan []byte // for the stream
}

func newConn(c *link.Conn) *conn { return &conn{Conn: c, backlog: make(chan []byte, maxBacklog)} }

// start calls receive for each packet and then ended, once, from other goroutines.
func (c *conn) start(receive func(lockstep.Packet), ended func(error)) {
	go c.writeStream()
	go c.readDatagrams(receive)
	go func() {
		err := c.readStream(receive)
		if errors.Is(err, link.ErrClosed) {
			c.Hangup()
		} else {
			c.Abort()
		}
		ended(err)
	}()
}

func (c *conn) writeStream() {
	for data := range c.backlog {
		if err := c.Write(data); err != nil {
			break
		}
	}
	c.Close()
}

func (c *conn) readDatagrams(receive func(lockstep.Packet)) {
	for {
		data, err := c.ReadDatagram()
		if err != nil {
			return
		}
		receive(lockstep.Packet{Data: data, Datagram: true})
	}
}

func (c *conn) readStream(receive func(lockstep.Packet)) error {
	for {
		data, err := c.Read(lockstep.MaxMessageSize)
		if err != nil {
			return err
		}
		receive(lockstep.Packet{Data: data})
	}
}

func (c *conn) send(p lockstep.Packet) {
	if p.Datagram {
		c.SendDatagram(p.Data)
		return
	}
	select {
	case c.backlog <- p.Data:
	default:
		go c.Abort()
	}
}

// finish closes the connection once all that is queued has been sent.
func (c *conn) finish() { close(c.backlog) }

// drop abandons the connection without suggesting that this side is leaving.
func (c *conn) drop() {
	go func() {
		c.Abort()
		close(c.backlog)
	}()
}
