package link

import (
	"fmt"
	"slices"
)

// alpnNames holds each protocol's name in the TLS handshake, from protocol 1 on.
var alpnNames = []string{"bridgehead", "bridgehead/2"}

// namesUpTo returns the names of a protocol and of all before it, newest first.
func namesUpTo(protocol int) ([]string, error) {
	if protocol < 1 || protocol > len(alpnNames) {
		return nil, fmt.Errorf("there is no protocol %d; this build knows 1 to %d", protocol, len(alpnNames))
	}
	names := slices.Clone(alpnNames[:protocol])
	slices.Reverse(names)
	return names, nil
}

func protocolNamed(name string) int { return slices.Index(alpnNames, name) + 1 }
