package proto_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

type records map[string]*net.SRV

func (r records) LookupSRV(_ context.Context, service, protocol, name string) (string, []*net.SRV, error) {
	if record, ok := r["_"+service+"._"+protocol+"."+name]; ok {
		return "", []*net.SRV{record}, nil
	}
	return "", nil, errors.New("no such host")
}

func TestLocate(t *testing.T) {
	dialer := proto.Dialer{Resolver: records{
		"_minecraft._tcp.play.test": {Target: "node7.host.test.", Port: 25599},
		"_minecraft._tcp.none.test": {Target: "."},
		"_minecraft._tcp.127.0.0.1": {Target: "never.asked.", Port: 1},
	}}
	for typed, want := range map[string]string{
		" Play.Test ":             "node7.host.test:25599",
		"play.test:25565":         "play.test:25565",
		"none.test":               "none.test:25565",
		"minecraft://plain.test/": "plain.test:25565",
		"127.0.0.1":               "127.0.0.1:25565",
		"::1":                     "[::1]:25565",
		"[::1]:7":                 "[::1]:7",
	} {
		if got, err := dialer.Locate(t.Context(), typed); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", ":1", "51234", "a:0", "a:65536", "a:b", "http://a", "a b", strings.Repeat("a", 300)} {
		if _, err := dialer.Locate(t.Context(), typed); !fault.Is(err, fault.BadArgument) {
			t.Errorf("%q: got %v", typed, err)
		}
	}
}

// answeredBy returns a dialer whose connections stay in memory and go to serve.
func answeredBy(serve func(net.Conn)) proto.Dialer {
	return proto.Dialer{DialContext: func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go serve(theirs)
		return ours, nil
	}}
}

func withStatus(json string) func(net.Conn) {
	return func(conn net.Conn) {
		server := proto.NewSession(proto.Socket(conn), data.Latest(), proto.Server)
		defer server.Close()
		for p, err := server.Await(context.Background()); err == nil; p, err = server.Await(context.Background()) {
			if _, asked := p.(*proto.StatusRequest); asked {
				_ = server.Send(&proto.StatusResponse{JSON: json})
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for _, c := range []struct{ status, named, want string }{
		{`{"version":{"name":"Paper 1.21.4","protocol":769},"description":"§ahi"}`, "", "1.21.4"},
		{`{"version":{"name":"1.16.5","protocol":754},"players":{"max":"lots"}}`, "", "1.16.5"},
		{`{"version":{"name":"1.21.7","protocol":772}}`, "", "1.21.7"},
		{`{"version":{"name":"Maintenance","protocol":-1}}`, "1.20.1", "1.20.1"},
	} {
		if game, err := answeredBy(withStatus(c.status)).Detect(t.Context(), proto.Address{Host: "a", Port: 1}, c.named); err != nil || game.Name != c.want {
			t.Errorf("%s: got %v, %v", c.status, game, err)
		}
	}
}

func TestAServerThatCannotBeJoinedGivesOneLineWithTheFix(t *testing.T) {
	for _, c := range []struct {
		serve func(net.Conn)
		code  fault.Code
		words []string
	}{
		{withStatus(`{"version":{"name":"§c99.1","protocol":9999}}`), data.UnsupportedVersion, []string{"1.16.5", "update Golem", "ViaBackwards", `"99.1"`, "9999"}},
		{withStatus(`{"version":{"name":"Proxy","protocol":-1}}`), data.UnsupportedVersion, []string{"1.16.5", "Proxy"}},
		{withStatus(`{}`), data.UnsupportedVersion, []string{"1.16.5"}},
		{withStatus(`{"version":{"name":"99w01a","protocol":1073742999}}`), data.UnsupportedVersion, []string{"99w01a", "snapshot"}},
		{withStatus(`<html>`), proto.NotMinecraft, []string{"not JSON"}},
		{func(conn net.Conn) { conn.Close() }, proto.NotMinecraft, []string{"closed the connection", "name its version"}},
		{func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }, proto.NotMinecraft, []string{"did not answer in time"}},
	} {
		t.Run(c.words[len(c.words)-1], func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, err := answeredBy(c.serve).Detect(t.Context(), proto.Address{Host: "a", Port: 1}, "")
				if !fault.Is(err, c.code) || fault.From(err).Hint == "" {
					t.Fatalf("got %v", err)
				}
				for _, word := range c.words {
					if line := fault.From(err).Line(); !strings.Contains(line, word) || strings.Contains(line, "\n") {
						t.Errorf("%q is not one line with %q", line, word)
					}
				}
			})
		})
	}
}

func TestAClosedPortIsNamed(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address, err := proto.ParseAddress(listener.Addr().String())
	must(t, err, listener.Close())
	_, err = proto.Dialer{}.Dial(t.Context(), address)
	if !fault.Is(err, proto.Unreachable) || strings.Count(err.Error(), address.String()) != 1 || !strings.Contains(fault.From(err).Hint, "running") {
		t.Errorf("got %v", err)
	}
}
