// Package accept answers callers on an endpoint and reads their first message.
// It owns a connection only until then, and bounds how many may keep it waiting.
// It does not decide who is admitted.
package accept

import (
	"context"
	"slices"
	"sync"
	"time"

	"bridgehead/net/link"
	"bridgehead/net/lockstep"
)

// MaxCallers bounds the connections that have not yet said who they are. The
// oldest makes way for a new one, so idlers cannot keep a real player out.
const MaxCallers = 64

// helloTime is how long a caller has to say who it is, and to read a refusal.
const helloTime = 5 * time.Second

// Serve answers callers until the context or the endpoint ends. It hands each
// connection and its first message to greet, on a goroutine of that caller's.
func Serve(ctx context.Context, e *link.Endpoint, greet func(conn *link.Conn, hello []byte)) {
	var waiting callers
	for {
		conn, err := e.Accept(ctx)
		if err != nil {
			return
		}
		waiting.add(conn)
		go func() {
			timeout := time.AfterFunc(helloTime, conn.Abort)
			hello, err := conn.Read(lockstep.MaxHelloSize)
			timeout.Stop()
			waiting.remove(conn)
			if err != nil {
				conn.Abort()
				return
			}
			greet(conn, hello)
		}()
	}
}

// Refuse sends a caller one answer and closes its connection. It returns at once.
func Refuse(conn *link.Conn, answer []byte) {
	go func() {
		timeout := time.AfterFunc(helloTime, conn.Abort)
		defer timeout.Stop()
		_ = conn.Write(answer) // a caller that will not listen loses only the reason
		conn.Close()
	}()
}

// callers are the connections whose first message has not come, oldest first.
type callers struct {
	mu    sync.Mutex
	conns []*link.Conn
}

func (c *callers) add(conn *link.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns = append(c.conns, conn)
	if len(c.conns) > MaxCallers {
		go c.conns[0].Abort()
		c.conns = c.conns[1:]
	}
}

func (c *callers) remove(conn *link.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns = slices.DeleteFunc(c.conns, func(other *link.Conn) bool { return other == conn })
}
