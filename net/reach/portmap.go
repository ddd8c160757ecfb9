package reach

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"
)

// A mapping is leased for leaseTime and renewed well before that, so one that a
// crash leaves behind soon lapses.
const (
	leaseTime   = 2 * time.Minute
	renewEvery  = leaseTime / 3
	routerTime  = 3 * time.Second // for one request
	portsToTry  = 4
	description = "Bridgehead"
)

// router is a home router that speaks one of the mapping protocols.
type router interface {
	method() string
	externalAddr(ctx context.Context) (netip.Addr, error)
	// open asks for an external port and returns the one granted.
	open(ctx context.Context, internal, external uint16) (uint16, error)
	close(ctx context.Context, internal, external uint16) error
}

// errDoubleNAT says that opening a port on the home router cannot be enough.
var errDoubleNAT = errors.New("your router is itself behind another router, or your provider's, so a port opened on it cannot be reached from the internet")

// Mapping is a UDP port opened on the home router.
type Mapping struct {
	External netip.AddrPort
	Method   string // "UPnP" or "NAT-PMP"
	cancel   context.CancelFunc
	done     chan struct{}
}

// OpenPort asks the router to forward a UDP port here, by UPnP or else by
// NAT-PMP, and keeps the lease fresh until Close.
func OpenPort(ctx context.Context, port uint16) (*Mapping, error) {
	failure := errors.New("no router answered by UPnP or NAT-PMP; it may have both turned off")
	// UPnP is sought twice, since its multicast is easily lost and routers answer it late.
	for _, find := range []func(context.Context) router{findUPnP, findPMP, findUPnP} {
		r := find(ctx)
		if r == nil {
			continue
		}
		m, err := lease(ctx, r, port, renewEvery)
		if err == nil || errors.Is(err, errDoubleNAT) {
			return m, err
		}
		failure = fmt.Errorf("the router would not open the port by %s: %.120q", r.method(), err.Error())
	}
	return nil, failure
}

func lease(ctx context.Context, r router, port uint16, renew time.Duration) (*Mapping, error) {
	addr, err := r.externalAddr(ctx)
	if err != nil {
		return nil, err
	}
	if !IsPublic(addr) {
		return nil, errDoubleNAT
	}
	var external uint16
	for try := range uint16(portsToTry) {
		if external, err = r.open(ctx, port, max(port+try, 1024)); err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	held, cancel := context.WithCancel(context.Background())
	m := &Mapping{netip.AddrPortFrom(addr, external), r.method(), cancel, make(chan struct{})}
	go func() {
		defer close(m.done)
		for held.Err() == nil {
			select {
			case <-time.After(renew):
				_, _ = r.open(held, port, external) // there are two more chances before it lapses
			case <-held.Done():
			}
		}
		_ = r.close(context.Background(), port, external) // failing that, it lapses
	}()
	return m, nil
}

// Close removes the mapping from the router.
func (m *Mapping) Close() {
	m.cancel()
	<-m.done
}

// IsPublic reports whether an address can be reached from the internet, as far
// as the address itself shows.
func IsPublic(addr netip.Addr) bool {
	carrierGrade := netip.MustParsePrefix("100.64.0.0/10")
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !carrierGrade.Contains(addr)
}
