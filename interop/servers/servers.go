//go:build interop

// Package servers starts servers that others wrote, on loopback, and asks them what they hold. A test
// that plays on one takes its word, never the bot's.
//
// Both have a flat world in survival mode, with grass at y=4, dirt below and the spawn at 0 5 0. They are
// for tests in the folders beside this one.
package servers

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/interop/peer"
)

// SquidVersions returns those of the versions under test that flying-squid has. On 1.19.3 it fails to
// write a dropped item, and kicks whoever digs.
func SquidVersions() []string {
	last := data.MustLoad("1.21.4").Protocol
	return slices.DeleteFunc(datatest.Versions(), func(version string) bool {
		return data.MustLoad(version).Protocol > last || version == "1.19.3"
	})
}

// ScriptedVersions returns those that flying-squid lacks, or all that GOLEM_VERSIONS names.
func ScriptedVersions() []string {
	if datatest.Named() {
		return datatest.Versions()
	}
	return datatest.Versions()[len(SquidVersions()):]
}

// Server runs until its test ends.
type Server struct {
	// Address is HOST:PORT.
	Address string

	tb   testing.TB
	peer *peer.Peer
}

// Squid is flying-squid, which also digs, places and runs commands. Every player is an operator.
type Squid struct{ *Server }

// Player is a player as the server has them.
type Player struct {
	Online bool
	Pos    geom.Vec
	// Said is the player's chat messages, in order.
	Said []string
	// Faults is what the server could not parse or would not accept from the player.
	Faults []string
}

// StartSquid starts flying-squid.
func StartSquid(tb testing.TB, version string) Squid {
	tb.Helper()
	return Squid{start(tb, "squid.mjs", version)}
}

// StartScripted starts a server of minecraft-protocol's, which sends a world, follows moves and relays chat.
func StartScripted(tb testing.TB, version string) *Server {
	tb.Helper()
	return start(tb, "scripted.mjs", version)
}

func start(tb testing.TB, script, version string) *Server {
	tb.Helper()
	s := &Server{tb: tb, peer: peer.Start(tb, "../servers/"+script)}
	var port int
	s.peer.Call("start", map[string]any{"version": version}, &port)
	s.Address = fmt.Sprintf("127.0.0.1:%d", port)
	return s
}

// Player returns someone who is online, or was when they were last seen.
func (s *Server) Player(name string) (player Player) {
	s.tb.Helper()
	s.peer.Call("player", map[string]any{"name": name}, &player)
	return player
}

// Broadcast shows every player a line from the server.
func (s *Server) Broadcast(line string) {
	s.tb.Helper()
	s.peer.Call("broadcast", map[string]any{"line": line}, nil)
}

// Await waits for what is still on its way to the server, and ends the test if it does not come.
func (s *Server) Await(what string, condition func() bool) {
	s.tb.Helper()
	peer.Await(s.tb, what, condition)
}

// Block names the block at a position. The server forgets the changes to a chunk when the last player leaves it.
func (s Squid) Block(pos geom.Pos) (name string) {
	s.tb.Helper()
	s.peer.Call("block", pos, &name)
	return name
}

// Give puts a stack into the first free place of a player's hotbar.
func (s Squid) Give(player, item string, count int) {
	s.tb.Helper()
	s.peer.Call("give", map[string]any{"name": player, "item": item, "count": count}, nil)
}

// Count returns how many of an item a player has.
func (s Squid) Count(player, item string) (count int) {
	s.tb.Helper()
	s.peer.Call("count", map[string]any{"name": player, "item": item}, &count)
	return count
}
