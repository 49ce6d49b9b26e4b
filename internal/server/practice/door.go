package practice

import (
	"fmt"
	"net"
	"slices"
	"sync"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// spareConnections is how many clients may be asking for the status or logging in on a full server.
const spareConnections = 256

// door is where other goroutines leave new connections for the next Step.
type door struct {
	mu      sync.Mutex
	waiting []*client
	stopped chan struct{}
}

// Dial returns the client's end of a connection in memory. It carries the real protocol, without
// compression and without light, which only a screen needs.
func (s *Server) Dial() proto.Stream {
	theirs, ours := proto.Pipe()
	s.Accept(ours, localAddress)
	return theirs
}

// Accept takes over the server's end of a connection.
func (s *Server) Accept(stream proto.Stream, address string) {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	if s.stopping() || len(s.door.waiting) >= s.config.MaxPlayers+spareConnections {
		_ = stream.Close() // closing a stream cannot fail
		return
	}
	session := proto.NewSession(stream, s.game, proto.Server)
	s.door.waiting = append(s.door.waiting, &client{srv: s, session: session, address: address})
}

// Serve accepts connections until the server stops, and then closes the listener and returns nil.
// Something else must step the server: see Run.
func (s *Server) Serve(listener net.Listener) error {
	ended := make(chan struct{})
	defer close(ended)
	go func() {
		select {
		case <-s.Done():
		case <-ended:
		}
		_ = listener.Close() // Accept reports it
	}()
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			s.Accept(proto.Socket(conn), "/"+conn.RemoteAddr().String())
		case s.stopping():
			return nil
		default:
			return fmt.Errorf("accept on %v: %w", listener.Addr(), err)
		}
	}
}

// Stop makes Run and Serve return, and refuses new connections.
func (s *Server) Stop() {
	s.door.mu.Lock()
	defer s.door.mu.Unlock()
	if !s.stopping() {
		close(s.door.stopped)
	}
}

// Done is closed by Stop.
func (s *Server) Done() <-chan struct{} { return s.door.stopped }

func (s *Server) stopping() bool {
	select {
	case <-s.Done():
		return true
	default:
		return false
	}
}

// Close stops the server, tells its clients so, and waits until that has been sent. It must not be
// called from a hook.
func (s *Server) Close() {
	s.Stop()
	var told []*client
	s.Do(func() {
		s.admitClients()
		told = slices.Clone(s.clients)
		for _, c := range told {
			c.kick(text.Translate("multiplayer.disconnect.server_shutdown"))
		}
		s.dropClosedClients()
	})
	for _, c := range told {
		<-c.session.Stream().Done()
	}
}

func (s *Server) admitClients() {
	s.door.mu.Lock()
	waiting := s.door.waiting
	s.door.waiting = nil
	s.door.mu.Unlock()
	for _, c := range waiting {
		if len(s.clients) >= s.config.MaxPlayers+spareConnections {
			c.close("")
			continue
		}
		c.deadline = s.tick + loginTicks
		s.clients = append(s.clients, c)
	}
}

// dropClosedClients takes players out of the world only here, so that a kick never changes a list
// that is being walked.
func (s *Server) dropClosedClients() {
	for _, c := range s.clients {
		if c.closed && c.player != nil {
			c.leave()
		}
	}
	s.clients = slices.DeleteFunc(s.clients, func(c *client) bool { return c.closed && c.player == nil })
}
