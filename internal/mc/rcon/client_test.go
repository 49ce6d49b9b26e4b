package rcon

import (
	"context"
	"encoding/binary"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
)

// mock is a server that shares no code with the package. It hangs up unless a read holds exactly
// one packet, and writes its replies a few bytes at a time.
//
// "repeat N TEXT" answers with N times TEXT, "drop" hangs up, "half" hangs up after the first
// fragment, "hang" never answers, and any other command is echoed.
type mock struct {
	address string

	mu       sync.Mutex
	commands []string
	markers  int
	conns    []net.Conn
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func startMock(t *testing.T) (*mock, *Client) {
	listener := listen(t)
	m := &mock{address: listener.Addr().String()}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			m.locked(func() { m.conns = append(m.conns, conn) })
			go m.serve(conn)
		}
	}()
	client := NewClient(Config{Address: m.address, Password: "sesame"})
	t.Cleanup(func() { client.Close() })
	return m, client
}

func (m *mock) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *mock) serve(conn net.Conn) {
	defer conn.Close()
	send := func(id []byte, kind byte, body string) {
		packet := binary.LittleEndian.AppendUint32(nil, uint32(len(body)+10))
		for piece := range slices.Chunk(slices.Concat(packet, id, []byte{kind, 0, 0, 0}, []byte(body), []byte{0, 0}), 7) {
			conn.Write(piece) //nolint:errcheck // a broken connection fails the next read
		}
	}
	for in := make([]byte, 1460); ; {
		n, _ := conn.Read(in)
		if n < 14 || int(binary.LittleEndian.Uint32(in)) != n-4 {
			return
		}
		id, body := in[4:8], string(in[12:n-2])
		switch {
		case in[8] == 3 && body == "sesame":
			send(id, 2, "")
			continue
		case in[8] == 3:
			send([]byte{255, 255, 255, 255}, 2, "")
			continue
		case in[8] != 2:
			m.locked(func() { m.markers++ })
			send(id, 0, fmt.Sprintf("Unknown request %x", in[8]))
			continue
		}
		m.locked(func() { m.commands = append(m.commands, body) })
		switch words := strings.Split(body, " "); words[0] {
		case "drop":
			return
		case "half":
			send(id, 0, strings.Repeat("x", 4096))
			return
		case "hang":
		case "repeat":
			count, _ := strconv.Atoi(words[1])
			perPacket := 4096
			if len(words[2]) == 4 { // beyond the basic plane: two units each
				perPacket = 2048
			}
			for send(id, 0, strings.Repeat(words[2], min(count, perPacket))); count > perPacket; {
				count -= perPacket
				send(id, 0, strings.Repeat(words[2], min(count, perPacket)))
			}
		default:
			send(id, 0, body)
		}
	}
}

func mustRun(t *testing.T, client *Client, command, want string) {
	t.Helper()
	if got, err := client.Run(t.Context(), command); err != nil || got != want {
		t.Errorf("%.30q gave %d bytes (%.30q) and %v, want %d bytes", command, len(got), got, err, len(want))
	}
}

func wantFault(t *testing.T, err error, code fault.Code, part string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(fault.From(err).Line(), part) {
		t.Errorf("got %v, want %s with %q", err, code, part)
	}
}

func TestRepliesAreWholeAndTheNextCommandGetsItsOwn(t *testing.T) {
	for _, c := range []struct {
		count   int
		text    string
		markers int
	}{
		{0, "a", 0}, {4095, "a", 0}, {4096, "a", 1}, {4097, "a", 1}, {8192, "a", 1}, {10000, "a", 1},
		{4095, "矿", 0}, {4096, "矿", 1}, {10000, "矿", 1}, {2047, "🐷", 0}, {2049, "🐷", 1},
	} {
		m, client := startMock(t)
		mustRun(t, client, fmt.Sprint("repeat ", c.count, " ", c.text), strings.Repeat(c.text, c.count))
		mustRun(t, client, "list", "list")
		m.locked(func() {
			if m.markers != c.markers || len(m.conns) != 1 {
				t.Errorf("%d times %s took %d markers and %d connections", c.count, c.text, m.markers, len(m.conns))
			}
		})
	}
}

func TestTwentyCallersShareOneConnection(t *testing.T) {
	m, client := startMock(t)
	var callers sync.WaitGroup
	for i := range 20 {
		callers.Go(func() {
			letter := string(rune('a' + i))
			mustRun(t, client, fmt.Sprint("repeat ", 500*i, " ", letter), strings.Repeat(letter, 500*i))
		})
	}
	callers.Wait()
	m.locked(func() {
		if len(m.commands) != 20 || len(m.conns) != 1 {
			t.Errorf("%d commands came over %d connections", len(m.commands), len(m.conns))
		}
	})
}

func TestALostReplyIsUnknownAndNeverSentAgain(t *testing.T) {
	for _, command := range []string{"drop", "half", "hang"} {
		m, client := startMock(t)
		mustRun(t, client, "before", "before")
		if command == "hang" {
			client.config.Timeout = 50 * time.Millisecond
		}
		_, err := client.Run(t.Context(), command)
		wantFault(t, err, OutcomeUnknown, "may have run")
		client.config.Timeout = defaultTimeout
		mustRun(t, client, "after", "after")
		m.locked(func() {
			if want := []string{"before", command, "after"}; !slices.Equal(m.commands, want) {
				t.Errorf("the server ran %q, want %q", m.commands, want)
			}
		})
	}
}

func TestARestartBetweenCommandsGoesUnnoticed(t *testing.T) {
	m, client := startMock(t)
	mustRun(t, client, "before", "before")
	m.locked(func() { m.conns[0].Close() })
	<-client.link.frames // the end of the connection has arrived
	mustRun(t, client, "after", "after")
}

func TestCommandsThatCannotBeCarriedAreRefusedUnsent(t *testing.T) {
	m, client := startMock(t)
	longest := strings.Repeat("x", 1446)
	mustRun(t, client, longest, longest)
	for command, reason := range map[string]string{
		longest + "x": "1446", strings.Repeat("矿", 483): "1449 bytes", "say a\nop b": "line break", "say\x00 a": "NUL",
	} {
		_, err := client.Run(t.Context(), command)
		wantFault(t, err, fault.BadArgument, reason)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := client.Run(cancelled, "stop")
	wantFault(t, err, fault.Cancelled, "nothing was sent")
	mustRun(t, client, "list", "list")
	m.locked(func() {
		if len(m.commands) != 2 || len(m.conns) != 1 {
			t.Errorf("%d commands came over %d connections", len(m.commands), len(m.conns))
		}
	})
}

func TestFailuresToConnectNameTheFix(t *testing.T) {
	m, closedClient := startMock(t)
	closedClient.Close()
	wantFault(t, closedClient.Connect(t.Context()), Unreachable, "closed")

	closedPort := listen(t)
	closedPort.Close()
	other := listen(t)
	go func() {
		if conn, err := other.Accept(); err == nil {
			fmt.Fprint(conn, "HTTP/1.1 400 Bad Request\r\n\r\n")
			conn.Close()
		}
	}()
	for _, c := range []struct {
		address, password string
		code              fault.Code
		fix               string
	}{
		{m.address, "guess", WrongPassword, "rcon.password"},
		{m.address, "", WrongPassword, "0 bytes"},
		{closedPort.Addr().String(), "sesame", Unreachable, "enable-rcon=true"},
		{other.Addr().String(), "sesame", Unreachable, "not the port that players join"},
	} {
		_, err := NewClient(Config{Address: c.address, Password: c.password}).Run(t.Context(), "list")
		wantFault(t, err, c.code, c.fix)
	}
}
