// Package replay is a match as data: the replay file, share codes and bug
// reports, and what can be learnt by simulating one again, which is seeking,
// verifying and diagnosing a void. It needs no display and no network.
package replay
