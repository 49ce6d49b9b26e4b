package gateway

import (
	"errors"
	"net/netip"
	"sync"

	"github.com/golem/golem/internal/mc/proto"
)

// Limits on those whom the server has not let in yet. After that its own apply.
const (
	maxWaiting    = 512
	maxWaitingPer = 32
	// maxGreeting is how many bytes a client may send before it has proved who it is.
	maxGreeting = 16 << 10
)

// lobby counts the connections that are not players yet, by their address. The zero value is empty.
type lobby struct {
	mu      sync.Mutex
	total   int
	waiting map[netip.Prefix]int
}

// enter takes a place, if there is one. Leaving twice is harmless.
func (l *lobby) enter(from netip.Addr) (leave func(), ok bool) {
	// A household has one IPv4 address, but a whole /64 of IPv6.
	home := netip.PrefixFrom(from, min(from.BitLen(), 64)).Masked()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.total == maxWaiting || l.waiting[home] == maxWaitingPer {
		return nil, false
	}
	if l.waiting == nil {
		l.waiting = map[netip.Prefix]int{}
	}
	l.total++
	l.waiting[home]++
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.total--
		if l.waiting[home]--; l.waiting[home] == 0 {
			delete(l.waiting, home)
		}
	}), true
}

// rationed is the stream of a client, which ends if that sends too much before it is known.
type rationed struct {
	proto.Stream
	taken int
	known bool
}

func (r *rationed) Drain(buf []byte) ([]byte, error) {
	more, err := r.Stream.Drain(buf)
	if r.taken += len(more) - len(buf); !r.known && r.taken > maxGreeting {
		return buf, errors.New("the client sends more than a login needs")
	}
	return more, err
}
