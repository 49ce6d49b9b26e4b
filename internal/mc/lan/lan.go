// Package lan finds games on the local network. It talks only to private addresses.
package lan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	// announceGroup is where a world that is open to LAN names its port, every 1.5 seconds.
	announceGroup = "224.0.2.60:4445"
	// A scan covers the 254 neighbours of each private address of this machine, on the game's usual port.
	scanBits, maxSubnets = 24, 4
	probesAtOnce         = 128
	probeTimeout         = time.Second
	maxWorlds            = 32
)

// World is a game that was found. Its owner wrote Description and Version, which are untrusted.
type World struct {
	Address     string `json:"address"`
	Description string `json:"description"`
	Version     string `json:"version,omitempty"`
	Players     string `json:"players,omitempty"`
}

// Finder has the ways to the network. The zero value uses the real one.
type Finder struct {
	// Listen opens the socket on which announcements arrive.
	Listen func() (net.PacketConn, error)
	// Addresses returns this machine's.
	Addresses func() ([]net.Addr, error)
	Dialer    proto.Dialer
}

// Find listens for announcements, and asks each world for its status. With scan it probes the subnet meanwhile.
func (f Finder) Find(ctx context.Context, listen time.Duration, scan bool) ([]World, error) {
	f.Dialer.Timeout = probeTimeout
	s := &search{Finder: f, worlds: map[netip.AddrPort]World{}}
	var tasks errgroup.Group
	tasks.Go(func() error { return s.listen(ctx, listen) })
	if scan {
		tasks.Go(func() error { return s.scan(ctx) })
	}
	err := tasks.Wait()
	worlds := slices.SortedFunc(maps.Values(s.worlds), func(a, b World) int { return cmp.Compare(a.Address, b.Address) })
	if len(worlds) > 0 {
		err = nil
	}
	return worlds, cmp.Or(ctx.Err(), err)
}

type search struct {
	Finder
	mu     sync.Mutex
	worlds map[netip.AddrPort]World
}

var announcement = regexp.MustCompile(`(?s)\[MOTD\](.*)\[/MOTD\]\[AD\](?:[^\[]*:)?(\d{1,5})\[/AD\]`)

func (s *search) listen(ctx context.Context, duration time.Duration) error {
	open := s.Listen
	if open == nil {
		open = func() (net.PacketConn, error) {
			return net.ListenMulticastUDP("udp4", nil, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(announceGroup)))
		}
	}
	socket, err := open()
	if err != nil {
		return fault.New(fault.Failed, "cannot listen for LAN worlds: %w", err).WithHint("ask the user for the address; the game's chat shows the port")
	}
	listening, stop := context.WithTimeout(ctx, duration)
	defer stop()
	context.AfterFunc(listening, func() { socket.Close() })

	var probes sync.WaitGroup
	defer probes.Wait()
	heard, packet := map[netip.AddrPort]bool{}, make([]byte, 1024)
	for len(heard) < maxWorlds {
		n, from, err := socket.ReadFrom(packet)
		if err != nil {
			break // the time is up
		}
		if at, motd, ok := readAnnouncement(packet[:n], from); ok && !heard[at] {
			heard[at] = true
			s.add(at, World{Description: motd})
			probes.Go(func() { s.probe(ctx, at) })
		}
	}
	return nil
}

// readAnnouncement takes the host from the packet's sender, so that a packet cannot point elsewhere.
func readAnnouncement(packet []byte, from net.Addr) (at netip.AddrPort, motd string, ok bool) {
	parts := announcement.FindSubmatch(packet)
	sender, err := netip.ParseAddrPort(from.String())
	if host := sender.Addr().Unmap(); parts != nil && err == nil && (host.IsPrivate() || host.IsLoopback()) {
		port, err := strconv.ParseUint(string(parts[2]), 10, 16)
		return netip.AddrPortFrom(host, uint16(port)), string(parts[1]), err == nil && port > 0
	}
	return at, "", false
}

func (s *search) scan(ctx context.Context) error {
	list := s.Addresses
	if list == nil {
		list = net.InterfaceAddrs
	}
	own, err := list()
	if err != nil {
		return err
	}
	var subnets []netip.Prefix
	for _, address := range own {
		prefix, err := netip.ParsePrefix(address.String())
		subnet := netip.PrefixFrom(prefix.Addr(), max(prefix.Bits(), scanBits)).Masked()
		if err == nil && prefix.Addr().Is4() && prefix.Addr().IsPrivate() && !slices.Contains(subnets, subnet) && len(subnets) < maxSubnets {
			subnets = append(subnets, subnet)
		}
	}
	if len(subnets) == 0 {
		return fault.New(fault.Denied, "this machine is on no private network, and a public one is never scanned").WithHint("ask the user for the address")
	}
	var probes errgroup.Group
	probes.SetLimit(probesAtOnce)
	for _, subnet := range subnets {
		for host := subnet.Addr().Next(); subnet.Contains(host.Next()) && ctx.Err() == nil; host = host.Next() {
			probes.Go(func() error {
				s.probe(ctx, netip.AddrPortFrom(host, proto.DefaultPort))
				return nil
			})
		}
	}
	return probes.Wait()
}

func (s *search) probe(ctx context.Context, at netip.AddrPort) {
	if status, err := s.Dialer.Status(ctx, proto.Address{Host: at.Addr().String(), Port: at.Port()}); err == nil {
		s.add(at, World{
			Description: status.Description.Plain(nil), Version: fmt.Sprintf("%.40s", status.Version.Name),
			Players: fmt.Sprintf("%d of %d", status.Players.Online, status.Players.Max),
		})
	}
}

func (s *search) add(at netip.AddrPort, world World) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.worlds[at]; known || len(s.worlds) < maxWorlds {
		world.Address, world.Description = at.String(), fmt.Sprintf("%.120s", text.StripCodes(world.Description))
		s.worlds[at] = world
	}
}
