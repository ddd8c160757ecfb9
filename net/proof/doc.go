// Package proof is the cryptography of a peer match: sealed decks, checkpoints,
// and what a replay keeps of them. It does no I/O.
//
// Protocol 1 signs [Terms] and each [Frame] with plays, and leaves a [Record].
// Protocol 2 signs a [Charter], a [Head] of each party's log with every datagram,
// and an [Outcome], and leaves a [Transcript]. Both give a [Roster].
//
// Everything hashed or signed is laid out here, behind a tag that names its
// purpose, because neither msgpack nor JSON has one canonical form.
package proof
