package proto

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"code.dny.dev/ssrf"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
)

// DefaultPort is that of an address with neither a port nor an SRV record.
const DefaultPort = 25565

// The failures of reaching a server.
const (
	// Unreachable means that nothing accepted the connection.
	Unreachable fault.Code = "unreachable"
	// NotMinecraft means that something accepted it and gave no status.
	NotMinecraft fault.Code = "not_minecraft"
)

// Address is where a server listens.
type Address struct {
	Host string
	Port uint16
}

func (a Address) String() string { return net.JoinHostPort(a.Host, strconv.Itoa(int(a.Port))) }

// Handshake returns the first packet for this address.
func (a Address) Handshake(game *data.Game, intent Intent) *Handshake {
	return &Handshake{Protocol: int(game.Protocol), Host: a.Host, Port: a.Port, Intent: intent}
}

// ParseAddress reads a host, with or without a port. The port is 0 if none is given.
func ParseAddress(typed string) (Address, error) {
	address := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "minecraft://"), "/")
	if _, err := strconv.ParseUint(address, 10, 16); err == nil { // all that Open to LAN shows
		return Address{}, fault.New(fault.BadArgument, "%s is only a port", address).
			WithHint("for a world on this machine write localhost:%s, and else put that machine's address first", address)
	}
	host, port, err := net.SplitHostPort(address)
	var number uint64
	if err != nil {
		host = strings.Trim(address, "[]")
	} else if number, err = strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return Address{}, badAddress(typed, "its port is not a number from 1 to 65535")
	}
	if _, err := netip.ParseAddr(host); err != nil && (host == "" || len(host) > 255 || strings.ContainsAny(host, ":/@ \t\r\n")) {
		return Address{}, badAddress(typed, "it has no host name or IP address")
	}
	return Address{host, uint16(number)}, nil
}

func badAddress(typed, reason string) error {
	return fault.New(fault.BadArgument, "%.80q is not a server address: %s", typed, reason).
		WithHint("write HOST or HOST:PORT, such as 127.0.0.1:%d", DefaultPort)
}

// Resolver looks up SRV records. A *net.Resolver is one.
type Resolver interface {
	LookupSRV(ctx context.Context, service, proto, name string) (cname string, records []*net.SRV, err error)
}

// Dialer reaches servers. The zero value uses the system's resolver and TCP.
type Dialer struct {
	Resolver    Resolver
	DialContext func(ctx context.Context, network, address string) (net.Conn, error)
	// PublicOnly refuses addresses of this machine and its networks. A DialContext must see to that itself.
	PublicOnly bool
	// Timeout bounds each of looking up, connecting and waiting for a status. Zero means 10 seconds.
	Timeout time.Duration
}

func (d Dialer) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, cmp.Or(d.Timeout, 10*time.Second))
}

// Locate turns what a user typed into an address. As in the game, a name without a port may have
// an SRV record, and a failed look-up means that it has none.
func (d Dialer) Locate(ctx context.Context, typed string) (Address, error) {
	address, err := ParseAddress(typed)
	if err != nil || address.Port != 0 {
		return address, err
	}
	address.Port = DefaultPort
	if net.ParseIP(address.Host) != nil || address.Host == "localhost" {
		return address, nil
	}
	ctx, cancel := d.bounded(ctx)
	defer cancel()
	_, records, _ := cmp.Or[Resolver](d.Resolver, net.DefaultResolver).LookupSRV(ctx, "minecraft", "tcp", address.Host)
	if len(records) > 0 && records[0].Target != "." {
		address = Address{strings.TrimSuffix(records[0].Target, "."), records[0].Port}
	}
	return address, nil
}

// Dial opens a stream.
func (d Dialer) Dial(ctx context.Context, address Address) (Stream, error) {
	dial := d.DialContext
	if dial == nil {
		var system net.Dialer
		if d.PublicOnly {
			system.Control = ssrf.New(ssrf.WithAnyPort()).Safe
		}
		dial = system.DialContext
	}
	bounded, cancel := d.bounded(ctx)
	defer cancel()
	conn, err := dial(bounded, "tcp", address.String())
	if err == nil {
		return Socket(conn), nil
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	hint := "check that the server is running and that this is its port (a world opened to LAN shows its port in chat), or start one with `golem practice`"
	if _, unknown := errors.AsType[*net.DNSError](err); unknown {
		hint = "check the spelling of the host name"
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err // without a second copy of the address
	}
	return nil, fault.New(Unreachable, "cannot reach %s: %w", address, err).WithHint("%s", hint)
}
