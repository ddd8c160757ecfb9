package peerconn

import (
	"crypto/ed25519"
	"net/netip"
	"testing"
	"time"

	"bridgehead/game/internal/accept"
	"bridgehead/game/internal/background"
	"bridgehead/net/link"
	"bridgehead/net/lockstep"
	"bridgehead/net/proof"
)

func listen(t *testing.T) (*link.Endpoint, proof.Key) {
	_, key, _ := ed25519.GenerateKey(nil)
	e, err := link.Listen("127.0.0.1:0", key)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e, proof.KeyOf(key)
}

func TestASetRedialsADeadConnectionAndNeverALiveOne(t *testing.T) {
	t.Parallel()
	here, _ := listen(t)
	there, key := listen(t)
	calls := make(chan *link.Conn, 16)
	go accept.Serve(t.Context(), there, func(conn *link.Conn, hello []byte) {
		_ = conn.Write(hello) // a failure shows as a call too many
		calls <- conn
	})
	loop := background.NewLoop()
	defer loop.Stop()
	set := New(loop, key, Events{Switched: func(*link.Conn) {}, Lost: func() {}})
	set.Locate(here, []netip.AddrPort{there.Addr()})
	go loop.Run(func(now time.Time) time.Duration {
		set.Redial(now, true, func() lockstep.Hello { return lockstep.Hello{Role: lockstep.Resuming} }) // as in a match that is stalled throughout
		return background.IdleWake
	})

	first := <-calls
	select {
	case <-calls:
		t.Fatal("it dialled again while its connection was alive")
	case <-time.After(3 * lockstep.RedialAfter):
	}
	first.Abort()
	select {
	case <-calls:
	case <-time.After(time.Minute):
		t.Fatal("it never dialled again")
	}
}
