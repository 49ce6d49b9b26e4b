package rcon

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"strings"
)

// maxOutput bounds the reply to one command, in bytes.
const maxOutput = 16 << 20

var (
	errRefused = errors.New("the server refused the login")
	errHungUp  = errors.New("the server closed the connection")
)

// link is one connection of a client. It reads all the time, so that a server which has restarted
// is noticed before the next command is sent, while it is still safe to connect again.
type link struct {
	conn   net.Conn
	lastID int32
	// frames is closed when reading has ended, and err then says why.
	frames chan frame
	err    error
}

func newLink(conn net.Conn) *link {
	l := &link{conn: conn, frames: make(chan frame)}
	go func() {
		defer close(l.frames)
		r := bufio.NewReader(conn)
		for {
			var f frame
			if f, l.err = readFrame(r); l.err != nil {
				return
			}
			l.frames <- f
		}
	}()
	return l
}

func (l *link) close() {
	l.conn.Close()
	for range l.frames {
	}
}

// idle reports whether the connection is open and has nothing to say.
func (l *link) idle() bool {
	select {
	case <-l.frames:
		return false
	default:
		return true
	}
}

// send writes a frame in one piece and returns its id. It cannot block: the socket's buffer is
// empty, since the previous frame has been answered.
func (l *link) send(kind int32, body string) (int32, error) {
	l.lastID = l.lastID%math.MaxInt32 + 1
	_, err := l.conn.Write(frame{id: l.lastID, kind: kind, body: body}.encode())
	return l.lastID, err
}

func (l *link) receive(ctx context.Context) (frame, error) {
	select {
	case <-ctx.Done():
		return frame{}, ctx.Err()
	case f, open := <-l.frames:
		switch {
		case open && f.id == refusedID:
			return f, errRefused
		case open:
			return f, nil
		case errors.Is(l.err, io.EOF), errors.Is(l.err, io.ErrUnexpectedEOF):
			return f, errHungUp
		default:
			return f, l.err
		}
	}
}

func (l *link) login(ctx context.Context, password string) error {
	id, err := l.send(kindLogin, password)
	if err != nil {
		return err
	}
	for {
		// Servers that follow Source RCON send an empty output before their verdict.
		f, err := l.receive(ctx)
		if err != nil || f.id == id && f.kind == kindVerdict {
			return err
		}
	}
}

// run sends a command and gathers its reply. A short first fragment is the whole reply. After a
// full one nothing tells whether more follow, so a marker is sent, whose answer comes after the
// last. Sent any earlier, the marker could share a read with the command, and the server would
// hang up.
func (l *link) run(ctx context.Context, command string) (string, error) {
	id, err := l.send(kindCommand, command)
	if err != nil {
		return "", err
	}
	var output strings.Builder
	var marker int32
	for {
		f, err := l.receive(ctx)
		switch {
		case err != nil:
			return "", err
		case marker != 0 && f.id == marker:
			return output.String(), nil
		case f.id != id:
			return "", fmt.Errorf("the server answered request %d instead of %d", f.id, id)
		case output.Len()+len(f.body) > maxOutput:
			return "", fmt.Errorf("the reply is longer than %d MiB", maxOutput>>20)
		}
		output.WriteString(f.body)
		if marker != 0 {
			continue
		}
		if countUnits(f.body) < fragmentUnits {
			return f.body, nil
		}
		if marker, err = l.send(kindMarker, ""); err != nil {
			return "", err
		}
	}
}
