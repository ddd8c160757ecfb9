package reach

import (
	"testing"

	"github.com/pion/stun/v4"
)

func TestChecksThatComeBeforeTheReplyCodeAreDropped(t *testing.T) {
	socket, sender := &gatedSocket{PacketConn: loopbackSocket(t)}, loopbackSocket(t)
	check, answer := stun.MustBuild(stun.BindingRequest).Raw, stun.MustBuild(stun.BindingSuccess).Raw
	_, _ = sender.WriteTo(check, socket.LocalAddr())
	_, _ = sender.WriteTo(answer, socket.LocalAddr())
	expectPacket(t, socket, string(answer))
	socket.open.Store(true)
	_, _ = sender.WriteTo(check, socket.LocalAddr())
	expectPacket(t, socket, string(check))
}
