package rcon

import (
	"bytes"
	"context"
	"io"
	"net"
	"strings"
	"testing"
)

const (
	loginRequest = "\x10\x00\x00\x00\x07\x00\x00\x00\x03\x00\x00\x00sesame\x00\x00"
	listRequest  = "\x0e\x00\x00\x00\x08\x00\x00\x00\x02\x00\x00\x00list\x00\x00"
	accepted     = "\x0a\x00\x00\x00\x07\x00\x00\x00\x02\x00\x00\x00\x00\x00"
	refused      = "\x0a\x00\x00\x00\xff\xff\xff\xff\x02\x00\x00\x00\x00\x00"
)

// talkTo connects over a pipe, where each write arrives as one read.
func talkTo(t *testing.T, password, output string) net.Conn {
	server := &Server{Password: password, Run: func(context.Context, string) string { return output }}
	near, far := net.Pipe()
	go server.converse(t.Context(), far)
	return near
}

func exchange(t *testing.T, conn net.Conn, request, want string) {
	t.Helper()
	got := make([]byte, len(want))
	if _, err := io.WriteString(conn, request); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadFull(conn, got); err != nil || string(got) != want {
		t.Fatalf("%.40q was answered with %.60q and %v, want %.60q", request, got, err, want)
	}
}

func TestOnlyTheRightPasswordOpensTheConsole(t *testing.T) {
	const emptyLogin = "\x0a\x00\x00\x00\x07\x00\x00\x00\x03\x00\x00\x00\x00\x00"
	conn := talkTo(t, "sesame", "")
	exchange(t, conn, listRequest, refused)
	exchange(t, conn, loginRequest, accepted)
	exchange(t, conn, listRequest, "\x0a\x00\x00\x00\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00")
	exchange(t, conn, emptyLogin, refused)
	exchange(t, conn, listRequest, refused)

	exchange(t, talkTo(t, "", ""), emptyLogin, refused)
}

func TestUnknownTypesAreNamedInHex(t *testing.T) {
	exchange(t, talkTo(t, "sesame", ""), "\x0a\x00\x00\x00\x09\x00\x00\x00\xc8\x00\x00\x00\x00\x00",
		"\x1c\x00\x00\x00\x09\x00\x00\x00\x00\x00\x00\x00Unknown request c8\x00\x00")
}

func TestAReadMustHoldExactlyOneFrame(t *testing.T) {
	for name, request := range map[string]string{
		"split":     loginRequest[:15],
		"joined":    loginRequest + listRequest,
		"oversized": "\xb1\x05\x00\x00\x07\x00\x00\x00\x03\x00\x00\x00" + strings.Repeat("x", 1447) + "\x00\x00",
	} {
		conn := talkTo(t, "sesame", "")
		go io.WriteString(conn, request) //nolint:errcheck // the server hangs up in mid-write
		if reply, err := io.ReadAll(conn); err != nil || len(reply) > 0 {
			t.Errorf("a %s frame was answered with %q and %v", name, reply, err)
		}
	}
	exchange(t, talkTo(t, "sesame", ""), "\xb0\x05\x00\x00\x07\x00\x00\x00\x03\x00\x00\x00"+strings.Repeat("x", 1446)+"\x00\x00", refused)
}

func TestRepliesAreCutByUTF16Units(t *testing.T) {
	const idAndType = "\x08\x00\x00\x00\x00\x00\x00\x00"
	for output, want := range map[string]string{
		strings.Repeat("矿", 4097): "\x0a\x30\x00\x00" + idAndType + strings.Repeat("矿", 4096) + "\x00\x00" +
			"\x0d\x00\x00\x00" + idAndType + "矿\x00\x00",
		strings.Repeat("a", 4096): "\x0a\x10\x00\x00" + idAndType + strings.Repeat("a", 4096) + "\x00\x00",
		strings.Repeat("a", 4095) + "🐷": "\x0a\x10\x00\x00" + idAndType + strings.Repeat("a", 4095) + "?\x00\x00" +
			"\x0b\x00\x00\x00" + idAndType + "?\x00\x00",
	} {
		conn := talkTo(t, "sesame", output)
		exchange(t, conn, loginRequest, accepted)
		exchange(t, conn, listRequest, want)
		exchange(t, conn, loginRequest, accepted)
	}
}

func TestTheCommandThatStopsTheServerIsAnswered(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	server := &Server{Password: "sesame", Run: func(context.Context, string) string { stop(); return "Stopping the server" }}
	listener := listen(t)
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener) }()

	client := NewClient(Config{Address: listener.Addr().String(), Password: "sesame"})
	defer client.Close()
	mustRun(t, client, "stop", "Stopping the server")
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add([]byte(loginRequest))
	f.Add([]byte(refused + listRequest))
	f.Add([]byte("\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, b []byte) {
		if request, ok := parseRequest(b); ok && !bytes.HasPrefix(b[12:], []byte(request.body)) {
			t.Errorf("%q was read as %+v", b, request)
		}
		if reply, err := readFrame(bytes.NewReader(b)); err == nil {
			if again := reply.encode(); !bytes.HasPrefix(b, again[:len(again)-2]) {
				t.Errorf("%q was read as %+v", b, reply)
			}
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	server := &Server{Password: "sesame", Run: func(_ context.Context, command string) string { return command }}
	listener := listen(b)
	go server.Serve(b.Context(), listener) //nolint:errcheck // a failure shows in the client
	client := NewClient(Config{Address: listener.Addr().String(), Password: "sesame"})
	defer client.Close()
	for b.Loop() {
		if _, err := client.Run(b.Context(), "list"); err != nil {
			b.Fatal(err)
		}
	}
}
