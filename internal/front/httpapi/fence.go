package httpapi

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
)

// fence keeps other web sites, open in the user's browser, away from a server on the user's machine. Its
// entries are the trustedHosts of config.json.
type fence []string

// check refuses a request for a foreign name, which is how DNS rebinding arrives, and one that another site's
// page has made.
func (f fence) check(r *http.Request) error {
	if err := f.checkHost(r); err != nil {
		return err
	}
	if strings.EqualFold(r.Header.Get("Sec-Fetch-Site"), "cross-site") || !f.admitsOrigin(r) {
		return fault.New(fault.Denied, "the request comes from another site").
			WithHint("open Golem's own page; behind a proxy, add the proxy's name to trustedHosts in config.json")
	}
	return nil
}

func (f fence) checkHost(r *http.Request) error {
	if isLoopback(r.Host) || f.lists(r.Host) {
		return nil
	}
	return fault.New(fault.Denied, "the host %.100q is not trusted", r.Host).WithHint("add it to trustedHosts in config.json")
}

// admitsOrigin takes a trusted origin whatever the Host is, since a proxy may rewrite that.
func (f fence) admitsOrigin(r *http.Request) bool {
	given := r.Header.Get("Origin")
	origin, err := url.Parse(given)
	return given == "" || err == nil && origin.Host != "" && (strings.EqualFold(origin.Host, r.Host) || f.lists(origin.Host))
}

// lists lets an entry without a port stand for every port.
func (f fence) lists(host string) bool {
	return slices.ContainsFunc(f, func(entry string) bool {
		return strings.EqualFold(entry, host) || strings.EqualFold(strings.Trim(entry, "[]"), withoutPort(host))
	})
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(withoutPort(host))
	return err == nil && address.Unmap().IsLoopback() || strings.EqualFold(withoutPort(host), "localhost")
}

func withoutPort(host string) string { return (&url.URL{Host: host}).Hostname() }
