// Package proof is the cryptography of a peer match: the terms that both sign,
// sealed decks, signed frames and checkpoints, and the record of them that a
// replay keeps. It does no I/O.
//
// Everything hashed or signed is laid out here, behind a tag that names its
// purpose, because neither msgpack nor JSON has one canonical form.
package proof
