package reach

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/soap"
	"golang.org/x/net/html/charset"
)

// wanConnection is what the three UPnP services for port mapping have in common.
type wanConnection interface {
	GetServiceClient() *goupnp.ServiceClient
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, external uint16, protocol string, internal uint16, client string, enabled bool, description string, lease uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, external uint16, protocol string) error
}

// goupnp takes the client that fetches descriptions only from this variable.
func init() { goupnp.HTTPClientDefault = &http.Client{Transport: utf8Transport{}} }

// findUPnP returns every connection of every router that answers. If there is
// none, the error says whether one answered and could not be understood.
func findUPnP(ctx context.Context) ([]router, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*routerTime)
	defer cancel()
	var found [3][]router
	var unreadable [3]bool
	var searches sync.WaitGroup
	searches.Go(func() { found[0], unreadable[0] = search(ctx, igd.NewWANIPConnection2ClientsCtx) })
	searches.Go(func() { found[1], unreadable[1] = search(ctx, igd.NewWANIPConnection1ClientsCtx) })
	searches.Go(func() { found[2], unreadable[2] = search(ctx, igd.NewWANPPPConnection1ClientsCtx) })
	searches.Wait()
	routers := slices.Concat(found[:]...)
	if len(routers) == 0 && slices.Contains(unreadable[:], true) {
		return nil, errors.New("a router answered by UPnP, but its description could not be read")
	}
	return routers, nil
}

func search[T wanConnection](ctx context.Context, find func(context.Context) ([]T, []error, error)) (routers []router, unreadable bool) {
	connections, failures, _ := find(ctx) // a network that cannot be asked has no routers
	for _, wan := range connections {
		wan.GetServiceClient().SOAPClient.HTTPClient = http.Client{Transport: utf8Transport{}, Timeout: routerTime}
		routers = append(routers, upnp{wan})
	}
	return routers, len(failures) > 0
}

type upnp struct{ wan wanConnection }

func (upnp) method() string { return "UPnP" }

func (u upnp) externalAddr(ctx context.Context) (netip.Addr, error) {
	text, err := u.wan.GetExternalIPAddressCtx(ctx)
	addr, _ := netip.ParseAddr(strings.TrimSpace(text)) // routers with a private outside address may give none
	return addr, explainUPnP(err)
}

func (u upnp) open(ctx context.Context, internal, external uint16) (uint16, time.Duration, error) {
	const onlyPermanentLeases = 725
	here := u.wan.GetServiceClient().LocalAddr().String()
	add := func(life time.Duration) error {
		return u.wan.AddPortMappingCtx(ctx, "", external, "UDP", internal, here, true, description, uint32(life/time.Second))
	}
	err := add(leaseTime)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok && fault.Detail.UPnPError.Errorcode == onlyPermanentLeases {
		err = add(0) // it is renewed all the same, in case the router restarts
	}
	return external, leaseTime, explainUPnP(err)
}

func (u upnp) close(ctx context.Context, _, external uint16) error {
	return u.wan.DeletePortMappingCtx(ctx, "", external, "UDP")
}

// explainUPnP makes an error fit to show. The router's own words are quoted and cut short.
func explainUPnP(err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*soap.SOAPFaultError](err)
	if !ok {
		return errors.New("its answer did not come or could not be read")
	}
	return fmt.Errorf("error %d, %.80q", fault.Detail.UPnPError.Errorcode, fault.Detail.UPnPError.ErrorDescription)
}

// utf8Transport fetches XML from a router and turns it into UTF-8, which is all
// that goupnp's SOAP client reads.
type utf8Transport struct{}

// maxDocumentSize is far above any router's description, which has a few kilobytes.
const maxDocumentSize = 1 << 20

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)["'][^>]*>`)

func (utf8Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	direct := &http.Transport{DisableKeepAlives: true} // a proxy could not reach the router
	response, err := direct.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	document, err := io.ReadAll(io.LimitReader(response.Body, maxDocumentSize))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	var body io.Reader = bytes.NewReader(document)
	if declared := xmlDeclaration.FindSubmatch(document); declared != nil {
		body, err = charset.NewReaderLabel(string(declared[1]), bytes.NewReader(document[len(declared[0]):]))
		if err != nil {
			return nil, err
		}
	}
	response.Body = io.NopCloser(body)
	return response, nil
}
