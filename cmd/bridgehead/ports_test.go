package main

import (
	"fmt"
	"os"
	"sync/atomic"
)

// The system gives ports from 32,768 up to programs that ask for any. These lie below.
const (
	firstOwnPort = 20000
	ownPorts     = 12000
)

var ownPortsGiven atomic.Int32

// ownAddress returns a loopback address that no other test will use, even while the
// process on it is down. Each run of the tests starts at another place in the range.
func ownAddress() string {
	offset := os.Getpid()%ownPorts*499 + int(ownPortsGiven.Add(1))
	return fmt.Sprintf("127.0.0.1:%d", firstOwnPort+offset%ownPorts)
}
