package reach

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/jackpal/gateway"
	natpmp "github.com/jackpal/go-nat-pmp"
)

// findPMP returns the default gateway, if it answers NAT-PMP.
func findPMP(ctx context.Context) ([]router, error) {
	ip, err := gateway.DiscoverGateway()
	if err != nil {
		return nil, nil
	}
	r := pmp{natpmp.NewClientWithTimeout(ip, routerTime)}
	if _, err := r.externalAddr(ctx); err != nil {
		return nil, nil
	}
	return []router{r}, nil
}

type pmp struct{ client *natpmp.Client }

func (pmp) method() string { return "NAT-PMP" }

func (p pmp) externalAddr(context.Context) (netip.Addr, error) {
	outside, err := p.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(outside.ExternalIPAddress), nil
}

func (p pmp) open(_ context.Context, internal, external uint16) (uint16, time.Duration, error) {
	granted, err := p.client.AddPortMappingWithDuration("udp", int(internal), int(external), leaseTime)
	if err != nil {
		return 0, 0, err
	}
	if granted.MappedExternalPort == 0 || granted.PortMappingLifetimeInSeconds == 0 {
		return 0, 0, errors.New("it granted no port or no time")
	}
	return granted.MappedExternalPort, time.Duration(granted.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (p pmp) close(_ context.Context, internal, _ uint16) error {
	_, err := p.client.AddPortMapping("udp", int(internal), 0, 0)
	return err
}
