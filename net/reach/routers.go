package reach

import (
	"context"
	"net/netip"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/jackpal/gateway"
	natpmp "github.com/jackpal/go-nat-pmp"
)

// wanConnection is what the three UPnP services for port mapping have in common.
type wanConnection interface {
	GetServiceClient() *goupnp.ServiceClient
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, external uint16, protocol string, internal uint16, client string, enabled bool, description string, lease uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, external uint16, protocol string) error
}

type upnp struct{ wan wanConnection }

func search[T wanConnection](ctx context.Context, found chan<- router, find func(context.Context) ([]T, []error, error)) {
	if clients, _, _ := find(ctx); len(clients) > 0 {
		found <- upnp{clients[0]}
	} else {
		found <- nil
	}
}

func findUPnP(ctx context.Context) router {
	ctx, cancel := context.WithTimeout(ctx, 2*routerTime)
	defer cancel()
	found := make(chan router, 3)
	go search(ctx, found, igd.NewWANIPConnection2ClientsCtx)
	go search(ctx, found, igd.NewWANIPConnection1ClientsCtx)
	go search(ctx, found, igd.NewWANPPPConnection1ClientsCtx)
	for range cap(found) {
		if r := <-found; r != nil {
			return r
		}
	}
	return nil
}

func (upnp) method() string { return "UPnP" }

func (u upnp) externalAddr(ctx context.Context) (netip.Addr, error) {
	ctx, cancel := context.WithTimeout(ctx, routerTime)
	defer cancel()
	text, err := u.wan.GetExternalIPAddressCtx(ctx)
	addr, _ := netip.ParseAddr(text) // routers with a private outside address may give none
	return addr, err
}

func (u upnp) open(ctx context.Context, internal, external uint16) (uint16, error) {
	ctx, cancel := context.WithTimeout(ctx, routerTime)
	defer cancel()
	here := u.wan.GetServiceClient().LocalAddr().String()
	return external, u.wan.AddPortMappingCtx(ctx, "", external, "UDP", internal, here, true, description, uint32(leaseTime/time.Second))
}

func (u upnp) close(ctx context.Context, _, external uint16) error {
	ctx, cancel := context.WithTimeout(ctx, routerTime)
	defer cancel()
	return u.wan.DeletePortMappingCtx(ctx, "", external, "UDP")
}

type pmp struct {
	client *natpmp.Client
	addr   netip.Addr
}

func findPMP(context.Context) router {
	ip, err := gateway.DiscoverGateway()
	if err != nil {
		return nil
	}
	client := natpmp.NewClientWithTimeout(ip, routerTime)
	outside, err := client.GetExternalAddress()
	if err != nil {
		return nil
	}
	return pmp{client, netip.AddrFrom4(outside.ExternalIPAddress)}
}

func (pmp) method() string { return "NAT-PMP" }

func (p pmp) externalAddr(context.Context) (netip.Addr, error) { return p.addr, nil }

func (p pmp) open(_ context.Context, internal, external uint16) (uint16, error) {
	granted, err := p.client.AddPortMappingWithDuration("udp", int(internal), int(external), leaseTime)
	if err != nil {
		return 0, err
	}
	return granted.MappedExternalPort, nil
}

func (p pmp) close(_ context.Context, internal, _ uint16) error {
	_, err := p.client.AddPortMapping("udp", int(internal), 0, 0)
	return err
}
