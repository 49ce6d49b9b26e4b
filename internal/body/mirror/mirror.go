// Package mirror lets a real client look through a bot's eyes.
//
// A Mirror is a tap on the bot's connection and a server to its viewers. The tap only queues frames. A
// goroutine of the mirror's own follows them with a state of its own, passes on what a screen needs, and
// keeps enough to bring in a viewer at any moment. It holds no way to the bot or its server, so nothing that
// a viewer sends can reach the game.
package mirror

import (
	"net"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// DefaultAddress is where a mirror usually listens.
const DefaultAddress = "127.0.0.1:25578"

const (
	// maxViewers counts every connection, also one that only asks for the status.
	maxViewers = 8
	// maxQueued is how many bytes the mirror may be behind the bot before it gives up.
	maxQueued = 64 << 20
	// beat is how often viewers are heard, and put back in place while the bot keeps still.
	beat = 50 * time.Millisecond
)

// Mirror is a bot.Tap for one connection.
type Mirror struct {
	listener net.Listener
	arrivals chan net.Conn
	wake     chan struct{}
	watched  chan struct{}
	closing  chan struct{}
	running  sync.WaitGroup

	mu     sync.Mutex
	relay  *relay // nil until Begin
	queue  []tapped
	queued int // bytes; once above maxQueued, it stays there
}

type tapped struct {
	tick      int
	direction proto.Direction
	proto.Frame
}

// Listen opens a mirror. Viewers who come before the bot has joined are kept waiting.
func Listen(address string) (*Mirror, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "the mirror cannot listen on %s: %w", address, err).WithHint("name a free address, such as --mirror 127.0.0.1:25579")
	}
	m := &Mirror{
		listener: listener, arrivals: make(chan net.Conn),
		wake: make(chan struct{}, 1), watched: make(chan struct{}), closing: make(chan struct{}),
	}
	m.running.Go(m.accept)
	m.running.Go(m.run)
	return m, nil
}

// Addr returns where the mirror listens.
func (m *Mirror) Addr() net.Addr { return m.listener.Addr() }

// Watched is closed once the first viewer stands in the world.
func (m *Mirror) Watched() <-chan struct{} { return m.watched }

// Begin tells the mirror whose eyes it has.
func (m *Mirror) Begin(game *data.Game, name string, id uuid.UUID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.relay = newRelay(game, name, id, sync.OnceFunc(func() { close(m.watched) }))
}

// Frame queues a frame, and never waits for a viewer.
func (m *Mirror) Frame(tick int, d proto.Direction, _ proto.State, f proto.Frame) {
	const overhead = 64 // bytes of an entry in the queue
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.queued <= maxQueued {
		m.queue, m.queued = append(m.queue, tapped{tick, d, f.Clone()}), m.queued+len(f.Body)+overhead
	}
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Close shows the viewers what is still queued, and sends them away.
func (m *Mirror) Close() {
	close(m.closing)
	_ = m.listener.Close() // which ends accept
	m.running.Wait()
}

func (m *Mirror) accept() {
	for {
		conn, err := m.listener.Accept()
		if err != nil {
			return
		}
		select {
		case m.arrivals <- conn:
		case <-m.closing:
			conn.Close()
		}
	}
}

func (m *Mirror) run() {
	beats := time.NewTicker(beat)
	defer beats.Stop()
	var r *relay
	for {
		var arrivals <-chan net.Conn // nil until the version is known
		if r != nil {
			arrivals = m.arrivals
		}
		select {
		case <-m.wake:
			r = m.catchUp()
		case conn := <-arrivals:
			if len(r.viewers) == maxViewers {
				conn.Close()
			} else {
				r.viewers = append(r.viewers, newViewer(r, proto.Socket(conn)))
			}
		case <-beats.C:
			if r = m.catchUp(); r != nil {
				r.hearViewers()
			}
		case <-m.closing:
			if r = m.catchUp(); r != nil {
				r.shut("The bot has left the game.")
				for _, v := range r.viewers {
					<-v.session.Stream().Done()
				}
			}
			return
		}
	}
}

// catchUp works through the queue, and returns the relay if there is one yet.
func (m *Mirror) catchUp() *relay {
	m.mu.Lock()
	r, frames, overrun := m.relay, m.queue, m.queued > maxQueued
	if m.queue = nil; !overrun {
		m.queued = 0
	}
	m.mu.Unlock()
	if r == nil {
		return nil
	}
	if overrun {
		if r.refusal == "" {
			r.shut("The mirror could not keep up with the game, and has stopped.")
		}
		return r
	}
	for _, f := range frames {
		r.follow(f)
	}
	return r
}

func (r *relay) hearViewers() {
	r.flush()
	for _, v := range r.viewers {
		v.poll()
	}
	r.viewers = slices.DeleteFunc(r.viewers, func(v *viewer) bool { return v.stage == gone })
}

// shut sends all viewers away, and those who come later.
func (r *relay) shut(reason string) {
	r.flush()
	r.refusal = reason
	r.dismiss(reason)
}

func (r *relay) dismiss(reason string) {
	for _, v := range r.viewers {
		v.kick(reason)
	}
}
