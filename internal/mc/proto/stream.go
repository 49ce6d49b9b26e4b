package proto

import (
	"errors"
	"io"
	"net"
	"sync"
)

const (
	// maxBacklog bounds what may wait for a peer that does not read. The chunks of a view
	// distance of 32 fit, uncompressed.
	maxBacklog = 256 << 20
	// keepBuffer is the largest buffer kept between bursts, so that idle connections stay small.
	keepBuffer = 16 << 10
)

// ErrBacklog means that the peer has stopped reading and nothing more can be queued for it.
var ErrBacklog = errors.New("the peer is not reading what is sent to it")

// Stream is a byte stream none of whose methods block.
type Stream interface {
	// Drain appends what has arrived to buf. Once the peer has closed and everything has been
	// drained the error is io.EOF; after Close it is net.ErrClosed.
	Drain(buf []byte) ([]byte, error)
	// Write queues a copy of p.
	Write(p []byte) error
	// Backlog is how many written bytes still wait. A sender of bulk data holds back while it is high.
	Backlog() int
	// Ready receives a value when there may be something new for Drain, an error included.
	Ready() <-chan struct{}
	// Close ends the stream. What was written before is still delivered.
	Close() error
	// Done is closed when, after Close, everything written has been handed on or given up.
	Done() <-chan struct{}
}

// Pipe returns the two ends of a stream in memory. It starts no goroutine: what one end writes
// the other can drain at once, so a run over pipes is the same every time.
func Pipe() (a, b Stream) {
	mu := new(sync.Mutex)
	x, y := newPipeEnd(mu), newPipeEnd(mu)
	x.peer, y.peer = y, x
	return x, y
}

type pipeEnd struct {
	mu     *sync.Mutex // shared by both ends
	peer   *pipeEnd
	inbox  []byte
	closed bool
	ready  chan struct{}
	done   chan struct{}
}

func newPipeEnd(mu *sync.Mutex) *pipeEnd {
	return &pipeEnd{mu: mu, ready: make(chan struct{}, 1), done: make(chan struct{})}
}

func (e *pipeEnd) Drain(buf []byte) ([]byte, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.closed:
		return buf, net.ErrClosed
	case len(e.inbox) == 0 && e.peer.closed:
		return buf, io.EOF
	}
	buf = append(buf, e.inbox...)
	e.inbox = emptied(e.inbox)
	return buf, nil
}

func (e *pipeEnd) Write(p []byte) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.closed:
		return net.ErrClosed
	case e.peer.closed:
		return nil // as on a socket, the end is learnt by reading, after the peer's last words
	case len(e.peer.inbox)+len(p) > maxBacklog:
		return ErrBacklog
	}
	e.peer.inbox = append(e.peer.inbox, p...)
	signal(e.peer.ready)
	return nil
}

func (e *pipeEnd) Backlog() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.peer.inbox)
}

func (e *pipeEnd) Ready() <-chan struct{} { return e.ready }
func (e *pipeEnd) Done() <-chan struct{}  { return e.done }

func (e *pipeEnd) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.closed {
		e.closed, e.inbox = true, nil
		close(e.done)
		signal(e.ready)
		signal(e.peer.ready)
	}
	return nil
}

func signal(ready chan struct{}) {
	select {
	case ready <- struct{}{}:
	default:
	}
}

// bursts has the buffers that connections take in turn when many chunks arrive at once.
var bursts sync.Pool

// extended is append for a buffer that is recycled.
func extended(buf, more []byte) []byte {
	if need := len(buf) + len(more); need > cap(buf) && need > keepBuffer && cap(buf) <= keepBuffer {
		if large, ok := bursts.Get().(*[]byte); ok {
			buf = append((*large)[:0], buf...)
		}
	}
	return append(buf, more...)
}

// recycled is emptied for a buffer whose bytes nobody will look at again.
func recycled(buf []byte) []byte {
	if cap(buf) > keepBuffer {
		bursts.Put(new(buf))
	}
	return emptied(buf)
}

// emptied returns buf for reuse, unless a burst has made it large.
func emptied(buf []byte) []byte {
	if cap(buf) > keepBuffer {
		return nil
	}
	return buf[:0]
}
