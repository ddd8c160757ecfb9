// Package accept answers callers on an endpoint and reads their first message.
// It owns a connection only until then, and bounds how many may keep it waiting.
// It does not decide who is admitted.
package accept

import (
	"context"
	"errors"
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

// ReadHello reads a caller's first message. If that is no hello that can be
// answered, it ends the connection, and tells a caller of another version so.
func ReadHello(conn *link.Conn, data []byte, ownName string) (lockstep.Hello, error) {
	hello, err := lockstep.ReadHello(data)
	if err == nil && hello.Protocol != conn.Protocol() {
		err = errors.New("the hello is not of the connection's protocol")
	}
	if _, otherVersion := errors.AsType[*lockstep.VersionError](err); otherVersion {
		refuse(conn, lockstep.Hello{Name: ownName, Protocol: conn.Protocol()}.Encode()) // from which the caller sees the difference too
	} else if err != nil {
		conn.Abort()
	}
	return hello, err
}

// Refuse tells a caller why it may not come in, and closes its connection. It returns at once.
func Refuse(conn *link.Conn, why lockstep.Refusal) {
	if why == lockstep.UpdateTheGame && conn.Protocol() == 1 {
		refuse(conn, lockstep.TooOld()) // the first release has no words for that refusal
	} else {
		refuse(conn, why.Encode())
	}
}

// refuse sends one answer and closes the connection.
func refuse(conn *link.Conn, answer []byte) {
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
