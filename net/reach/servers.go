package reach

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pion/stun/v4"
)

// Servers names the standard servers that may be asked, each as host, host:port
// or a URL: stun: for the one, and turn: or turns: for the other.
type Servers struct {
	STUN                         string
	TURN, TURNUser, TURNPassword string
}

func (s Servers) uris() ([]*stun.URI, error) {
	var uris []*stun.URI
	if address := strings.TrimSpace(s.STUN); address != "" {
		uri, err := parseServer(address, "stun")
		if err != nil {
			return nil, err
		}
		uris = append(uris, uri)
	}
	if address := strings.TrimSpace(s.TURN); address != "" {
		uri, err := parseServer(address, "turn", "turns")
		if err != nil {
			return nil, err
		}
		if uri.Scheme == stun.SchemeTypeTURNS && uri.Proto == stun.ProtoTypeUDP {
			// The ICE library gives us no way to keep such a socket's port open.
			return nil, errors.New("a turns: server is reached over TCP; take ?transport=udp off the TURN server in the settings")
		}
		uri.Username, uri.Password = s.TURNUser, s.TURNPassword
		uris = append(uris, uri)
	}
	if len(uris) == 0 {
		return nil, errors.New("the settings name no STUN or TURN server")
	}
	return uris, nil
}

// parseServer reads an address that has one of the schemes, or none and so the
// first. Its error leaves the address out, since people paste passwords into URLs.
func parseServer(address string, schemes ...string) (*stun.URI, error) {
	scheme := schemes[0]
	before, after, found := strings.Cut(address, ":")
	if found && slices.Contains(schemes, strings.ToLower(before)) {
		scheme = strings.ToLower(before)
		address = strings.TrimPrefix(after, "//")
	}
	uri, err := stun.ParseURI(scheme + ":" + address)
	if err != nil || strings.ContainsAny(uri.Host, "@/ ") || uri.Port < 1 || uri.Port > 65535 {
		return nil, fmt.Errorf("the %s server in the settings is not a host, a host:port or a %s: URL", strings.ToUpper(schemes[0]), strings.Join(schemes, ": or "))
	}
	return uri, nil
}
