package reach

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

type fakeRouter struct {
	mu    sync.Mutex
	addr  string
	taken uint16
	life  time.Duration
	start time.Time
	calls []string
}

func (*fakeRouter) method() string { return "fake" }

func (r *fakeRouter) externalAddr(context.Context) (netip.Addr, error) {
	return netip.ParseAddr(r.addr)
}

func (r *fakeRouter) open(_ context.Context, _, external uint16) (uint16, time.Duration, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if external == r.taken {
		return 0, 0, errors.New("in use")
	}
	r.calls = append(r.calls, fmt.Sprint("open at ", time.Since(r.start)))
	return external, r.life, nil
}

func (r *fakeRouter) close(_ context.Context, _, external uint16) error {
	r.calls = append(r.calls, fmt.Sprint("close ", external))
	return nil
}

func TestALeaseIsRenewedAtHalfOfWhatWasGrantedAndRemoved(t *testing.T) {
	for life, half := range map[time.Duration]time.Duration{leaseTime: time.Minute, 20 * time.Second: 10 * time.Second, time.Hour: time.Minute, time.Second: minRenewal} {
		synctest.Test(t, func(t *testing.T) {
			r := &fakeRouter{addr: "203.0.113.1", taken: 5000, life: life, start: time.Now()}
			m, err := startMapping(t.Context(), r, 5000)
			if err != nil || m.External.Port() != 5001 {
				t.Fatalf("got %+v, %v", m, err)
			}
			time.Sleep(half * 5 / 2)
			m.Close()
			if want := []string{"open at 0s", fmt.Sprint("open at ", half), fmt.Sprint("open at ", 2*half), "close 5001"}; !slices.Equal(r.calls, want) {
				t.Errorf("a router that grants %v saw %v", life, r.calls)
			}
			if change, open := <-m.Changes(); open {
				t.Errorf("a change to %v was announced", change)
			}
		})
	}
}

func TestALeaseThatLapsesIsAnnouncedAndReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fakeRouter{addr: "203.0.113.1", life: leaseTime, start: time.Now()}
		m, _ := startMapping(t.Context(), r, 5000)
		defer m.Close()
		r.mu.Lock()
		r.taken = 5000
		r.mu.Unlock()
		if change := <-m.Changes(); change.IsValid() || time.Since(r.start).Truncate(2*minRenewal) != leaseTime {
			t.Errorf("after %v the address was %v", time.Since(r.start), change)
		}
		if change := <-m.Changes(); change.Port() != 5001 {
			t.Errorf("the new address is %v", change)
		}
	})
}

func TestARouterWithNoPublicAddressIsNotAsked(t *testing.T) {
	for _, addr := range []string{"192.168.0.2", "100.64.0.1", "0.0.0.0"} {
		if _, err := startMapping(t.Context(), &fakeRouter{addr: addr}, 5000); !errors.Is(err, errDoubleNAT) {
			t.Errorf("a router at %s gave %v", addr, err)
		}
	}
}
