package lockstep

import (
	"bytes"
	"sync"

	"github.com/golem/golem/internal/mc/proto"
)

// slowLine is a client's stream that holds what passes back for some ticks, half of them each way.
type slowLine struct {
	proto.Stream

	mu                 sync.Mutex
	now                int
	upTicks, downTicks int
	up, down           []parcel
}

type parcel struct {
	due  int
	data []byte
	err  error
}

func newSlowLine(stream proto.Stream, roundTrip int) *slowLine {
	return &slowLine{Stream: stream, upTicks: roundTrip - roundTrip/2, downTicks: roundTrip / 2}
}

// advance is called between the server's step and the bot's.
func (l *slowLine) advance() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now++
	for len(l.up) > 0 && l.up[0].due <= l.now {
		_ = l.Stream.Write(l.up[0].data) // a pipe that has ended says so when it is drained
		l.up = l.up[1:]
	}
	if data, err := l.Stream.Drain(nil); len(data) > 0 || err != nil {
		l.down = append(l.down, parcel{l.now + l.downTicks, data, err})
	}
}

func (l *slowLine) Write(p []byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.up = append(l.up, parcel{due: l.now + l.upTicks, data: bytes.Clone(p)})
	return nil
}

func (l *slowLine) Drain(buf []byte) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.down) == 0 || l.down[0].due > l.now {
		return buf, nil
	}
	next := l.down[0]
	l.down = l.down[1:]
	return append(buf, next.data...), next.err
}

// Close delivers at once what is still on its way to the server.
func (l *slowLine) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, p := range l.up {
		_ = l.Stream.Write(p.data) // nobody is left to tell
	}
	l.up = nil
	return l.Stream.Close()
}
