// Package lockstep is the protocol between two players and toward spectators,
// as state machines with no I/O. They take messages, local plays and the time,
// and return messages, confirmed turns and status. They own no socket, clock,
// goroutine or source of randomness, so any fault can be replayed from a seed.
//
// Times are durations since any fixed moment, from a clock that never goes back.
package lockstep
