// Package lockstep is the protocol between players and toward spectators, as
// state machines with no I/O. They take messages, local plays and the time,
// and return messages, confirmed turns and status. They own no socket, clock,
// goroutine or source of randomness, so any fault can be replayed from a seed.
//
// There is one engine. A [Peer] goes from a lobby to a [Match] and back. A Match
// and a [Spectator] each keep a ledger, which holds a log of frames for each
// party and turns them into turns. A version of the protocol, in the files named
// for it, supplies only its messages and its rules of evidence.
//
// Times are durations since any fixed moment, from a clock that never goes back.
package lockstep
