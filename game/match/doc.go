// Package match runs matches. Against a bot, against a peer, from a file or
// from a host's feed, every match takes one path: a source of turns, the
// simulation, the recording, and a picture for whoever is looking. A [Session]
// does this on its own goroutine, so a window that stalls holds nothing up.
package match
