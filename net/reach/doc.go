// Package reach finds ways between two players who have no server: adverts on
// the local network, a port opened on the home router, and a path punched
// through two routers or relayed by a standard TURN server. Such a path can be
// taken up again after a crash.
//
// Everything here sends packets beyond this machine, so callers use it only
// when the player has asked. It carries no game messages and trusts nothing
// that it hears: who is at the other end is settled by QUIC.
package reach
