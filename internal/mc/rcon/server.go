package rcon

import (
	"bytes"
	"context"
	"crypto/subtle"
	"fmt"
	"net"
	"sync"
	"time"
	"unicode/utf16"
)

// Server answers RCON as the official server does.
type Server struct {
	// Password is what a client logs in with. While it is empty, nobody can.
	Password string
	// Run executes a command and returns its output. Each connection calls it from its own goroutine.
	Run func(ctx context.Context, command string) string
}

// Serve answers the listener's connections until ctx ends, and then closes it and them.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var connections sync.WaitGroup
	defer connections.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })
	for {
		conn, err := listener.Accept()
		if err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return fmt.Errorf("accept an RCON connection: %w", err)
		}
		connections.Go(func() { s.converse(ctx, conn) })
	}
}

func (s *Server) converse(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	// A reply that is on its way, such as the one to "stop", still gets out.
	defer context.AfterFunc(ctx, func() { windDown(conn) })()

	var buffer [maxRequest]byte
	loggedIn := false
	for {
		n, _ := conn.Read(buffer[:])
		request, ok := parseRequest(buffer[:n])
		if !ok {
			return
		}
		if request.kind == kindLogin {
			loggedIn = s.Password != "" && subtle.ConstantTimeCompare([]byte(request.body), []byte(s.Password)) == 1
		}
		for _, reply := range s.answer(ctx, request, loggedIn) {
			if _, err := conn.Write(reply.encode()); err != nil {
				return
			}
		}
	}
}

// windDown ends the wait for the next request at once, and writing soon after.
func windDown(conn net.Conn) {
	_ = conn.SetReadDeadline(time.Now()) // fails only on a connection that is closed already
	_ = conn.SetWriteDeadline(time.Now().Add(time.Second))
}

func (s *Server) answer(ctx context.Context, request frame, loggedIn bool) []frame {
	switch {
	case request.kind != kindLogin && request.kind != kindCommand:
		return fragments(request.id, fmt.Sprintf("Unknown request %x", uint32(request.kind)))
	case !loggedIn:
		return []frame{{id: refusedID, kind: kindVerdict}}
	case request.kind == kindLogin:
		return []frame{{id: request.id, kind: kindVerdict}}
	default:
		return fragments(request.id, s.Run(ctx, request.body))
	}
}

// parseRequest accepts the bytes of one read only if they are exactly one frame.
func parseRequest(b []byte) (frame, bool) {
	if len(b) < 12 || int(int32At(b, 0)) != len(b)-4 {
		return frame{}, false
	}
	body, _, _ := bytes.Cut(b[12:], []byte{0})
	return frame{id: int32At(b, 4), kind: int32At(b, 8), body: string(body)}, true
}

// fragments cuts output as Java does. A surrogate pair that straddles a cut is lost: each half is
// sent as a question mark.
func fragments(id int32, output string) []frame {
	units := utf16.Encode([]rune(output))
	var frames []frame
	for {
		n := min(len(units), fragmentUnits)
		if n < len(units) && units[n]&0xFC00 == 0xDC00 {
			units[n-1], units[n] = '?', '?'
		}
		frames = append(frames, frame{id: id, kind: kindOutput, body: string(utf16.Decode(units[:n]))})
		if units = units[n:]; len(units) == 0 {
			return frames
		}
	}
}
