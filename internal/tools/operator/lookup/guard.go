package lookup

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"time"

	"code.dny.dev/ssrf"

	"github.com/golem/golem/internal/fault"
)

const (
	maxRedirects = 5
	// dialTimeout leaves time for a name's other addresses.
	dialTimeout    = 4 * time.Second
	maxHeaderBytes = 64 << 10
)

// guard connects only to public addresses. It dials the very address that it has judged, so neither a
// redirect nor a name whose answer changes gets past it.
type guard struct {
	resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

// client uses no proxy, which would resolve names out of the guard's sight.
func (g guard) client() *http.Client {
	return &http.Client{
		Transport: &http.Transport{DialContext: g.connect, ForceAttemptHTTP2: true, DisableKeepAlives: true, MaxResponseHeaderBytes: maxHeaderBytes},
		CheckRedirect: func(_ *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fault.New(WebFailed, "%s redirects more than %d times", via[0].URL.Host, maxRedirects).WithHint("try another page")
			}
			return nil
		},
	}
}

func (g guard) connect(ctx context.Context, network, address string) (conn net.Conn, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ips, err := g.resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	judge := ssrf.New()
	for _, ip := range ips {
		if judge.SafeAddr(ip.Unmap()) != nil {
			return nil, fault.New(PrivateAddress, "%.255s is not a public address", host).WithHint("only pages of the public web can be fetched")
		}
	}
	// This machine's own public address has ports that its firewall keeps from others, but not from it.
	if port != "80" && port != "443" {
		return nil, fault.New(PrivateAddress, "port %s is not one of the public web", port).WithHint("only ports 80 and 443 can be fetched")
	}
	err = &net.DNSError{Err: "no address", Name: host}
	for _, ip := range ips {
		if conn, err = g.dial(ctx, network, net.JoinHostPort(ip.Unmap().String(), port)); err == nil {
			break
		}
	}
	return conn, err
}
