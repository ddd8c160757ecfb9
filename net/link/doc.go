// Package link carries messages between two keys over QUIC, and reads and
// writes the invites that say where to find one. It is the only importer of
// quic-go, and knows nothing of what the messages mean.
package link
