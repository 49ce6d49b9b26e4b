package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/practice"
)

// tape plays announcements, each as sender and text, and then ends.
type tape struct {
	net.PacketConn
	packets [][2]string
}

func (t *tape) ReadFrom(p []byte) (int, net.Addr, error) {
	if len(t.packets) == 0 {
		return 0, nil, net.ErrClosed
	}
	next := t.packets[0]
	t.packets = t.packets[1:]
	return copy(p, next[1]), net.UDPAddrFromAddrPort(netip.MustParseAddrPort(next[0] + ":5000")), nil
}

func (*tape) Close() error { return nil }

// network is a fake one, in which the given address leads to a practice world on loopback.
func network(t *testing.T, game string, own []string, packets ...[2]string) (f Finder, dialled *[]string) {
	server, err := practice.New(practice.Config{Scenario: "void", MOTD: "Home"})
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, listenErr); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() { _ = server.Serve(listener) }()
	go server.Run(t.Context())

	var mu sync.Mutex
	dialled = new([]string)
	f.Listen = func() (net.PacketConn, error) { return &tape{packets: packets}, nil }
	f.Addresses = func() (addresses []net.Addr, _ error) {
		for _, cidr := range own {
			ip, subnet, _ := net.ParseCIDR(cidr)
			addresses = append(addresses, &net.IPNet{IP: ip, Mask: subnet.Mask})
		}
		return addresses, nil
	}
	f.Dialer.DialContext = func(ctx context.Context, _, address string) (net.Conn, error) {
		mu.Lock()
		defer mu.Unlock()
		if *dialled = append(*dialled, address); address != game {
			return nil, errors.New("no route")
		}
		return new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	}
	return f, dialled
}

func TestAnnouncementsFromPrivateSendersAreFollowed(t *testing.T) {
	f, dialled := network(t, "192.168.1.7:41234", []string{"192.168.1.2/24"},
		[2]string{"192.168.1.7", "[MOTD]Alex - New World[/MOTD][AD]41234[/AD]"},
		[2]string{"192.168.1.7", "[MOTD]Alex - New World[/MOTD][AD]41234[/AD]"},
		[2]string{"10.0.0.9", "[MOTD]§a钻石[/MOTD][AD]203.0.113.5:777[/AD]"},
		[2]string{"203.0.113.5", "[MOTD]public[/MOTD][AD]25565[/AD]"},
		[2]string{"10.0.0.9", "[MOTD]x[/MOTD][AD]99999[/AD]"},
		[2]string{"10.0.0.9", "\x00\xff"},
	)
	worlds, err := f.Find(t.Context(), time.Minute, false)
	want := []World{{Address: "10.0.0.9:777", Description: "钻石"}, {"192.168.1.7:41234", "Home", "26.1", "0 of 20"}}
	if err != nil || !slices.Equal(worlds, want) || len(*dialled) != 2 {
		t.Errorf("found %+v, %v, by dialling %v", worlds, err, *dialled)
	}
}

func TestScanStaysInThePrivateSubnet(t *testing.T) {
	f, dialled := network(t, "10.1.2.200:25565", []string{"127.0.0.1/8", "203.0.113.9/24", "169.254.3.4/16", "10.1.2.3/8", "fd00::1/64"})
	worlds, err := f.Find(t.Context(), time.Minute, true)
	stray := slices.ContainsFunc(*dialled, func(address string) bool { return !strings.HasPrefix(address, "10.1.2.") })
	if err != nil || len(worlds) != 1 || len(*dialled) != 254 || stray {
		t.Errorf("found %+v, %v, by dialling %v", worlds, err, *dialled)
	}
	f, dialled = network(t, "", []string{"203.0.113.9/24"})
	if _, err := f.Find(t.Context(), time.Minute, true); !fault.Is(err, fault.Denied) || len(*dialled) > 0 {
		t.Errorf("on a public network: %v, dialling %v", err, *dialled)
	}
}

func FuzzAnnouncementNamesItsSender(f *testing.F) {
	f.Add([]byte("[MOTD]a[/MOTD][AD]1.2.3.4:5[/AD]"))
	sender := netip.MustParseAddrPort("10.0.0.1:1")
	f.Fuzz(func(t *testing.T, packet []byte) {
		if at, _, ok := readAnnouncement(packet, net.UDPAddrFromAddrPort(sender)); ok && (at.Addr() != sender.Addr() || at.Port() == 0) {
			t.Errorf("%q leads to %v", packet, at)
		}
	})
}
