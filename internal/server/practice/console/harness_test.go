package console

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

// eachVersion runs a test on each version that datatest chooses.
func eachVersion(t *testing.T, test func(*rig)) {
	for _, version := range datatest.Versions() {
		t.Run(version, func(t *testing.T) { test(newRig(t, version, "")) })
	}
}

// rig is a console on a flat world that steps only when told. Players stand at 0 5 0.
type rig struct {
	*Console
	testing.TB
	clock   time.Time
	printed bytes.Buffer
	guests  []*guest
}

func flatWorld(tb testing.TB, version string) *practice.Server {
	tb.Helper()
	server, err := practice.New(practice.Config{Game: data.MustLoad(version), Scenario: "flat", ViewDistance: 2, Seed: -42})
	if err != nil {
		tb.Fatal(err)
	}
	server.SetSpawn(geom.P(0, 5, 0))
	server.FreezeTime(true)
	return server
}

func newRig(tb testing.TB, version, dir string) *rig {
	tb.Helper()
	r := &rig{TB: tb, clock: time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)}
	var err error
	if r.Console, err = Attach(flatWorld(tb, version), Options{Dir: dir, Echo: &r.printed, Now: func() time.Time { return r.clock }}); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := errors.Join(r.Close(), r.server.Err()); err != nil {
			tb.Error(err)
		}
	})
	return r
}

func (r *rig) step(ticks int) {
	for range ticks {
		r.server.Step()
		for _, g := range r.guests {
			g.read()
		}
	}
}

// expect runs commands over RCON, each followed by its reply. Where versions differ only in
// "item(s)" or "items", either passes.
func (r *rig) expect(pairs ...string) {
	r.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := r.Remote(pair[0]); strings.ReplaceAll(got, "(s)", "s") != pair[1] {
			r.Errorf("%s\n got %q\nwant %q", pair[0], got, pair[1])
		}
		r.step(1)
	}
}

// logged returns the lines since the last call, without their prefix.
func (r *rig) logged() (lines []string) {
	for line := range strings.Lines(r.printed.String()) {
		_, message, _ := strings.Cut(line, "]: ")
		lines = append(lines, strings.TrimSuffix(message, "\n"))
	}
	r.printed.Reset()
	return lines
}

func (r *rig) same(what string, got []string, want ...string) {
	r.Helper()
	if !slices.Equal(got, want) {
		r.Errorf("%s\n got %q\nwant %q", what, got, want)
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// guest is a client that logs in and listens.
type guest struct {
	*practice.Player
	rig     *rig
	session *proto.Session
	chat    []*proto.Chat
	tree    *proto.CommandTree
	level   int
	goodbye string
}

// join leaves Player nil if the guest is refused. What the joining showed and logged is dropped.
func (r *rig) join(name string) *guest {
	g := &guest{rig: r, session: proto.NewSession(r.server.Dial(), r.game, proto.Client)}
	r.guests = append(r.guests, g)
	g.send(proto.Address{Host: "localhost"}.Handshake(r.game, proto.IntentLogin))
	g.send(&proto.LoginStart{Name: name})
	r.step(6)
	g.Player = r.server.Player(name)
	r.forget()
	return g
}

func (r *rig) forget() {
	r.printed.Reset()
	for _, g := range r.guests {
		g.chat = nil
	}
}

func (r *rig) joinAsOperator(name string) *guest {
	r.Remote("op " + name)
	return r.join(name)
}

func (g *guest) send(packet proto.Packet) {
	if err := g.session.Offer(packet); err != nil {
		g.rig.Fatal(err)
	}
}

func (g *guest) read() {
	for {
		packet, err := g.session.Receive()
		if err != nil && !errors.Is(err, io.EOF) {
			g.rig.Fatal(err)
		}
		switch packet := packet.(type) {
		case nil:
			return
		case *proto.LoginSuccess:
			g.send(&proto.LoginAcknowledged{})
		case *proto.KnownPacks, *proto.FinishConfiguration:
			g.send(packet)
		case *proto.JoinGame:
			g.send(&proto.PlayerLoaded{})
		case *proto.Chat:
			g.chat = append(g.chat, packet)
		case *proto.CommandTree:
			g.tree = packet
		case *proto.EntityEvent:
			if level := packet.Event - proto.EventOpLevel0; level >= 0 && level <= owner {
				g.level = level
			}
		case *proto.Disconnect:
			g.goodbye = g.rig.server.English(packet.Reason)
		}
	}
}

func (g *guest) types(line string) {
	g.send(&proto.SendCommand{Command: line})
	g.rig.step(1)
}

// hears checks the chat since the last call.
func (g *guest) hears(want ...string) {
	g.rig.Helper()
	var got []string
	for _, chat := range g.chat {
		got = append(got, g.rig.server.English(chat.Line()))
	}
	g.chat = nil
	g.rig.same(g.Name()+"'s chat", got, want...)
}

func (g *guest) commands() (names []string) {
	for _, i := range g.tree.Nodes[g.tree.Root].Children {
		names = append(names, g.tree.Nodes[i].Name)
	}
	return names
}

func writeFile(tb testing.TB, dir, name, content string) {
	tb.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		tb.Fatal(err)
	}
}

func readFile(tb testing.TB, dir, name string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}
