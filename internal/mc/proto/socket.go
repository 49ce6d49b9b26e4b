package proto

import (
	"net"
	"sync"
	"time"
)

const (
	// maxUnread is how much a socket reads ahead of its owner before TCP holds the peer back.
	maxUnread = 1 << 20
	readSize  = 16 << 10
	// closeGrace is how long Close gives the peer to take the last bytes.
	closeGrace = 2 * time.Second
)

// Socket makes a Stream of conn, and owns conn from then on. It keeps one goroutine reading, and
// another only while there is something to write.
func Socket(conn net.Conn) Stream {
	s := &socket{
		conn:      conn,
		direct:    directTo(conn),
		ready:     make(chan struct{}, 1),
		room:      make(chan struct{}, 1),
		done:      make(chan struct{}),
		readEnded: make(chan struct{}),
	}
	go s.read()
	return s
}

type socket struct {
	conn      net.Conn
	direct    func([]byte) int
	ready     chan struct{}
	room      chan struct{} // wakes a reader that maxUnread has stopped
	done      chan struct{}
	readEnded chan struct{}

	mu      sync.Mutex
	inbox   []byte
	readErr error
	outbox  []byte
	sending int  // bytes that the writer has taken from outbox
	writing bool // the writer is running
	broken  bool // a write failed
	closed  bool
	held    bool // writes wait for the end of a Batch
}

func (s *socket) read() {
	defer close(s.readEnded)
	buf := make([]byte, readSize)
	for {
		n, err := s.conn.Read(buf)
		s.mu.Lock()
		if !s.closed {
			s.inbox = extended(s.inbox, buf[:n])
		}
		s.readErr = err
		s.mu.Unlock()
		signal(s.ready)
		if err != nil {
			return
		}
		for s.full() {
			<-s.room
		}
	}
}

func (s *socket) full() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.inbox) >= maxUnread
}

func (s *socket) Drain(buf []byte) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return buf, net.ErrClosed
	case len(s.inbox) == 0:
		return buf, s.readErr
	}
	buf = extended(buf, s.inbox)
	s.inbox = recycled(s.inbox)
	signal(s.room)
	if s.readErr != nil {
		signal(s.ready)
	}
	return buf, nil
}

func (s *socket) Write(p []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return net.ErrClosed
	case s.broken:
		return nil // reading reports the end, after any reason that the peer gave for it
	case s.sending+len(s.outbox)+len(p) > maxBacklog:
		return ErrBacklog
	}
	if s.outbox = extended(s.outbox, p); !s.held {
		s.startWriter()
	}
	return nil
}

// Batch runs a function, and sends what it writes to the stream in one piece. That takes one system call
// and, while the peer keeps up, no goroutine.
func Batch(stream Stream, write func()) {
	if s, ok := stream.(*socket); ok {
		s.hold()
		defer s.flush()
	}
	write()
}

func (s *socket) hold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = true
}

func (s *socket) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held = false; s.writing || s.closed || len(s.outbox) == 0 {
		return
	}
	if sent := s.direct(s.outbox); sent < len(s.outbox) {
		s.outbox = s.outbox[sent:]
		s.startWriter()
	} else {
		s.outbox = recycled(s.outbox)
	}
}

func (s *socket) startWriter() {
	if !s.writing {
		s.writing = true
		go s.write()
	}
}

func (s *socket) write() {
	var batch []byte
	s.mu.Lock()
	for len(s.outbox) > 0 && !s.broken {
		batch, s.outbox = s.outbox, batch
		s.sending = len(batch)
		s.mu.Unlock()
		_, err := s.conn.Write(batch)
		batch = recycled(batch)
		s.mu.Lock()
		s.sending, s.broken = 0, err != nil
	}
	s.outbox, s.writing = batch, false
	closed := s.closed
	s.mu.Unlock()
	if closed {
		s.hangUp()
	}
}

// hangUp lets the peer close first if it will. Closing a TCP socket that holds unread bytes resets
// it, and the peer may then lose the last thing sent, which is often the reason for a kick. Done waits
// for this, since the end of the process would reset the socket too.
func (s *socket) hangUp() {
	defer close(s.done)
	if half, ok := s.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		<-s.readEnded
	}
	_ = s.conn.Close() // nobody is left to tell
}

func (s *socket) Backlog() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sending + len(s.outbox)
}

func (s *socket) Ready() <-chan struct{} { return s.ready }
func (s *socket) Done() <-chan struct{}  { return s.done }

func (s *socket) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed, s.inbox = true, nil
	_ = s.conn.SetDeadline(time.Now().Add(closeGrace)) // fails only on a connection that has ended
	signal(s.room)
	signal(s.ready)
	s.startWriter()
	return nil
}
