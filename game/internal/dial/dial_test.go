package dial

import (
	"strings"
	"testing"
)

func TestAListOfAddressesIsATarget(t *testing.T) {
	for target, want := range map[string]string{
		"127.0.0.1:1, [::1]:2":   "127.0.0.1:1,[::1]:2",
		"127.0.0.1":              "127.0.0.1:47320",
		"127.0.0.1:0":            "no usable port",
		"127.0.0.1:1,127.0.0.1:": "is not an address",
		strings.Repeat("127.0.0.1:1,", 12) + "[::1]:2": "at most 12 addresses",
	} {
		invite, err := resolve(t.Context(), target)
		if err == nil && List(invite.Addresses) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v; want %s", target, invite.Addresses, err, want)
		}
	}
}
