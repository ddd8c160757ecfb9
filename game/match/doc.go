// Package match runs matches. Against a bot, against a peer, from a file or
// from a host's feed, every match takes one path: a source of turns, the
// simulation, the recording, and a picture for whoever is looking. A [Session]
// does this on its own goroutine, so a window that stalls holds nothing up.
//
// There are five kinds of session: [Local], [Peer], [Room], [Viewer] and that of
// [Spectate]. Each wires together the packages under game/internal, which
// own the sockets, the lobby, the simulation and the files.
package match
