package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/secret"
)

const (
	op, guest    = "Alex", "Steve"
	sharedSecret = "twelve-chars"
	threshold    = 64
	patience     = 30 * time.Second
)

var skin = []proto.Property{{Name: "textures", Value: "a skin", Signature: "signed"}}

func accountID(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(name)) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// rig is a gateway between ends that the test plays by hand, with a session service of its own.
type rig struct {
	*Gateway
	backend *net.TCPListener
	stop    func()
	// joins has the name for each server hash, and ops those who may use /agent.
	joins, ops sync.Map
	ran        chan string

	mu  sync.Mutex
	log bytes.Buffer
}

func forwarding(c *Config) { c.ForwardingSecret = secret.New(sharedSecret) }

func newRig(tb testing.TB, changes ...func(*Config)) *rig {
	backend, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(tb, err)
	r := &rig{backend: backend, ran: make(chan string)}
	r.ops.Store(op, true)
	sessions := httptest.NewServer(r)
	config := Config{
		Listen: "127.0.0.1:0", Backend: addressOf(backend.Addr()), Dir: tb.TempDir(), SessionServer: sessions.URL,
		Log: slog.New(slog.NewTextHandler(r, nil)),
		Agent: func(_ uuid.UUID, name string) Agent {
			if _, may := r.ops.Load(name); may {
				return agentStub{tb.Context(), name, r.ran}
			}
			return nil
		},
	}
	writeProperties(tb, config.Dir, "online-mode=false server-ip=127.0.0.1 server-port="+strconv.Itoa(int(config.Backend.Port)))
	for _, change := range changes {
		change(&config)
	}
	r.Gateway, err = Open(config)
	must(tb, err)
	ctx, stop := context.WithCancel(tb.Context())
	var serving sync.WaitGroup
	r.stop = stop
	serving.Go(func() { r.Serve(ctx) })
	tb.Cleanup(func() {
		backend.Close()
		serving.Wait()
		sessions.Close()
	})
	return r
}

func addressOf(a net.Addr) proto.Address {
	return proto.Address{Host: "127.0.0.1", Port: uint16(a.(*net.TCPAddr).Port)}
}

func writeProperties(tb testing.TB, dir, words string) {
	must(tb, os.WriteFile(filepath.Join(dir, "server.properties"), []byte(strings.ReplaceAll(words, " ", "\n")), 0o600))
}

// ServeHTTP ignores the letter case of a name, as Mojang's service does.
func (r *rig) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	joined, _ := r.joins.Load(request.FormValue("serverId"))
	if name, _ := joined.(string); strings.EqualFold(name, request.FormValue("username")) {
		_ = json.NewEncoder(w).Encode(map[string]any{"id": accountID(name), "name": name, "properties": skin})
	} else {
		w.WriteHeader(http.StatusNoContent)
	}
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

func (r *rig) expectLog(tb testing.TB, part string) {
	tb.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !strings.Contains(r.log.String(), part) || strings.Contains(r.log.String(), sharedSecret) {
		tb.Errorf("want %q and no secret in the log:\n%s", part, &r.log)
	}
}

func (r *rig) expectRun(tb testing.TB, want string) {
	tb.Helper()
	select {
	case got := <-r.ran:
		equal(tb, got, want)
	case <-time.After(patience):
		tb.Fatalf("%q never ran", want)
	}
}

// agentStub blocks in Run until the test has taken the line.
type agentStub struct {
	ctx  context.Context
	name string
	ran  chan<- string
}

func (a agentStub) Run(line string) {
	select {
	case a.ran <- a.name + ": " + line:
	case <-a.ctx.Done():
	}
}

func (agentStub) Complete(line string) []string { return []string{"after " + line} }

func equal(tb testing.TB, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// end is a client or a server.
type end struct {
	*proto.Session
	tb  testing.TB
	out proto.Direction
}

func newEnd(tb testing.TB, stream proto.Stream, game *data.Game, side proto.Side) end {
	tb.Cleanup(func() { stream.Close() })
	e := end{proto.NewSession(stream, game, side), tb, proto.Serverbound}
	if side == proto.Server {
		e.out = proto.Clientbound
	}
	return e
}

func (e end) send(packets ...proto.Packet) {
	e.tb.Helper()
	for _, p := range packets {
		must(e.tb, e.Send(p))
	}
}

func (e end) await() (proto.Frame, error) {
	ctx, cancel := context.WithTimeout(e.tb.Context(), patience)
	defer cancel()
	return e.AwaitFrame(ctx)
}

func (e end) frame() proto.Frame {
	e.tb.Helper()
	f, err := e.await()
	must(e.tb, err)
	return f.Clone()
}

func next[P proto.Packet](e end) P {
	e.tb.Helper()
	packet, err := e.Decode(e.frame())
	p, ok := packet.(P)
	if !ok {
		e.tb.Fatalf("got %T %+[1]v, %v; want a %T", packet, err, p)
	}
	return p
}

func (e end) expectClosed() {
	e.tb.Helper()
	if f, err := e.await(); err == nil || errors.Is(err, context.DeadlineExceeded) {
		e.tb.Fatalf("the connection is open: %v, %v", f, err)
	}
}

func (e end) expectKick(reason string) {
	e.tb.Helper()
	if got := next[*proto.Disconnect](e).Reason; !strings.Contains(got.Translate+got.String(), reason) {
		e.tb.Fatalf("kicked with %q, want %q", got, reason)
	}
	e.expectClosed()
}

// passes requires a packet to be the next thing that the other end gets, byte for byte.
func (e end) passes(to end, p proto.Packet) {
	e.tb.Helper()
	sent, err := e.Codec().Encode(e.out, p)
	must(e.tb, errors.Join(err, e.WriteFrame(sent)))
	got := to.frame()
	if got.ID != sent.ID || !bytes.Equal(got.Body, sent.Body) {
		e.tb.Fatalf("%T was sent as %v and arrived as %v", p, sent, got)
	}
	_, err = to.Decode(got)
	must(e.tb, err)
}

func (r *rig) dial(tb testing.TB, game *data.Game) end {
	stream, err := proto.Dialer{}.Dial(tb.Context(), addressOf(r.Addr()))
	must(tb, err)
	return newEnd(tb, stream, game, proto.Client)
}

func (r *rig) accept(tb testing.TB, game *data.Game) end {
	tb.Helper()
	must(tb, r.backend.SetDeadline(time.Now().Add(patience)))
	conn, err := r.backend.Accept()
	must(tb, err)
	return newEnd(tb, proto.Socket(conn), game, proto.Server)
}

// caller is someone who logs in. The session service knows them as account.
type caller struct {
	name, account, host string
	key                 *signing.Key
}

func as(name string) caller { return caller{name: name, account: name} }

// knock is a client's part of the login, up to the encryption.
func (r *rig) knock(tb testing.TB, game *data.Game, who caller) end {
	tb.Helper()
	client, early := r.dial(tb, game), signing.Early{Key: who.key}
	client.send(
		proto.Address{Host: "example.test" + who.host, Port: 25565}.Handshake(game, proto.IntentLogin),
		&proto.LoginStart{Name: who.name, UUID: accountID(op), Key: early.LoginKey()},
	)
	if !r.config.Offline {
		request := next[*proto.EncryptionRequest](client)
		response, shared, err := request.Answer()
		must(tb, errors.Join(err, early.Prove(request, response)))
		r.joins.Store(request.ServerHash(shared), who.account)
		client.send(response)
		must(tb, client.Encrypt(shared))
	}
	return client
}

// login is both ends, once the server has heard who is coming.
type login struct {
	client, server end
	hello          *proto.Handshake
	start          *proto.LoginStart
}

func (r *rig) begin(tb testing.TB, game *data.Game, who caller) (l login) {
	tb.Helper()
	l.client, l.server = r.knock(tb, game, who), r.accept(tb, game)
	l.hello, l.start = next[*proto.Handshake](l.server), next[*proto.LoginStart](l.server)
	return l
}

func (l login) askForwarding(latest ...byte) []byte {
	l.server.send(&proto.LoginPluginRequest{ID: 7, Channel: proto.ForwardingChannel, Data: latest})
	response := next[*proto.LoginPluginResponse](l.server)
	equal(l.server.tb, response.ID, int32(7))
	return response.Data
}

// play ends the login, with compression, and puts the player into a world.
func (l login) play(id uuid.UUID) (client, server end) {
	client, server = l.client, l.server
	server.tb.Helper()
	server.send(&proto.SetCompression{Threshold: threshold})
	next[*proto.SetCompression](client)
	server.passes(client, &proto.LoginSuccess{UUID: id, Name: l.start.Name})
	if client.Game().Features.Configuration {
		client.passes(server, &proto.LoginAcknowledged{})
		finishConfiguration(client, server)
	}
	joinGame, _ := server.Game().Packets("play", true).ID("login")
	must(server.tb, server.WriteFrame(proto.Frame{ID: joinGame}))
	equal(server.tb, client.frame().ID, joinGame)
	return client, server
}

func finishConfiguration(client, server end) {
	server.passes(client, &proto.FinishConfiguration{})
	client.passes(server, &proto.FinishConfiguration{})
}

func (r *rig) join(tb testing.TB, game *data.Game, name string) (client, server end) {
	tb.Helper()
	l := r.begin(tb, game, as(name))
	if !r.config.forwards() {
		return l.play(proto.OfflineUUID(name))
	}
	l.askForwarding(4)
	return l.play(accountID(name))
}

// eachVersion takes every protocol, since the gateway needs few of a version's tables.
func eachVersion(t *testing.T, test func(*testing.T, *data.Game)) {
	versions := data.Versions()
	if testing.Short() {
		versions = []string{versions[0], "1.19.2", data.Latest().Name}
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) { test(t, data.MustLoad(version)) })
	}
}
