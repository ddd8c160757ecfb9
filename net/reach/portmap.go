package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"
)

// A mapping is asked for leaseTime, so that one which a crash leaves behind soon lapses.
const (
	leaseTime   = 2 * time.Minute
	minRenewal  = time.Second     // between two requests, however short the lease
	routerTime  = 3 * time.Second // for one request
	portsToTry  = 4
	description = "Bridgehead"
)

// router is a home router's connection to the outside, by one of the mapping protocols.
type router interface {
	method() string
	externalAddr(ctx context.Context) (netip.Addr, error)
	// open asks for an external port, and returns the one granted and for how long.
	open(ctx context.Context, internal, external uint16) (uint16, time.Duration, error)
	close(ctx context.Context, internal, external uint16) error
}

var (
	errNoRouter  = errors.New("no router answered by UPnP or NAT-PMP; it may have both turned off")
	errDoubleNAT = errors.New("your router is itself behind another router, or your provider's, so a port opened on it cannot be reached from the internet")
)

// Mapping is a UDP port opened on the home router.
type Mapping struct {
	External netip.AddrPort // as first granted; see [Mapping.Changes]
	Method   string         // "UPnP" or "NAT-PMP"
	changes  chan netip.AddrPort
	cancel   context.CancelFunc
	done     chan struct{}
}

// OpenPort asks the router to forward a UDP port here, by UPnP or else by
// NAT-PMP, and keeps the lease fresh until Close.
func OpenPort(ctx context.Context, port uint16) (*Mapping, error) {
	var refusal, unreadable error
	// UPnP is sought twice, since its multicast is easily lost and routers answer it late.
	for _, find := range []func(context.Context) ([]router, error){findUPnP, findPMP, findUPnP} {
		routers, err := find(ctx)
		unreadable = cmp.Or(unreadable, err)
		for _, r := range routers {
			m, err := startMapping(ctx, r, port)
			if err == nil {
				return m, nil
			}
			if !errors.Is(err, errDoubleNAT) {
				refusal = fmt.Errorf("the router would not open the port by %s: %w", r.method(), err)
			}
		}
		// An idle connection has no public address either, so this counts only if all are so.
		if len(routers) > 0 && refusal == nil {
			return nil, errDoubleNAT
		}
	}
	return nil, cmp.Or(refusal, unreadable, errNoRouter)
}

// lease is what a router has granted.
type lease struct {
	external netip.AddrPort
	expires  time.Time
}

// requestLease asks for an external port, and then for the next ones, up to tries in all.
func requestLease(ctx context.Context, r router, internal, external uint16, tries int) (lease, error) {
	addr, err := r.externalAddr(ctx)
	if err != nil {
		return lease{}, err
	}
	if !IsPublic(addr) {
		return lease{}, errDoubleNAT
	}
	for try := range uint16(tries) {
		var port uint16
		var life time.Duration
		port, life, err = r.open(ctx, internal, max(external+try, 1024))
		if err == nil {
			return lease{netip.AddrPortFrom(addr, port), time.Now().Add(min(life, leaseTime))}, nil
		}
	}
	return lease{}, err
}

func startMapping(ctx context.Context, r router, port uint16) (*Mapping, error) {
	first, err := requestLease(ctx, r, port, port, portsToTry)
	if err != nil {
		return nil, err
	}
	held, cancel := context.WithCancel(context.Background())
	m := &Mapping{External: first.external, Method: r.method(), changes: make(chan netip.AddrPort, 1), cancel: cancel, done: make(chan struct{})}
	go m.renew(held, r, port, first)
	return m, nil
}

// renew asks again each time that half of the lease's remaining life has passed,
// and removes the mapping when the context ends.
func (m *Mapping) renew(ctx context.Context, r router, port uint16, current lease) {
	defer close(m.done)
	defer close(m.changes)
	announced := current.external
	for sleep(ctx, renewalDelay(current)) {
		tries := 1
		if !announced.IsValid() {
			tries = portsToTry // another machine may have been given ours
		}
		renewed, err := requestLease(ctx, r, port, current.external.Port(), tries)
		if err == nil {
			current = renewed
		}
		reachable := current.external
		if err != nil && !time.Now().Before(current.expires) {
			reachable = netip.AddrPort{}
		}
		if reachable != announced {
			announced = reachable
			m.announce(reachable)
		}
	}
	_ = r.close(context.Background(), port, current.external.Port()) // failing that, it lapses
}

// renewalDelay returns half the time to the lease's end. Once that is past, the
// delay grows again in the same way, up to half of a full lease.
func renewalDelay(l lease) time.Duration {
	return min(max(time.Until(l.expires).Abs()/2, minRenewal), leaseTime/2)
}

// announce replaces any change that has not been read.
func (m *Mapping) announce(external netip.AddrPort) {
	select {
	case <-m.changes:
	default:
	}
	m.changes <- external
}

// Changes gives the external address whenever the router changes it, and the zero
// address if the lease lapses. Close closes the channel.
func (m *Mapping) Changes() <-chan netip.AddrPort { return m.changes }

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
