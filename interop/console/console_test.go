//go:build interop

// Package console_test uses the practice world's console with clients that others wrote.
package console_test

import (
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/interop/peer"
)

const password = "let me in"

type args = map[string]any

func start(t *testing.T, version string) *console.Server {
	world := practice.Config{Game: data.MustLoad(version), Scenario: "flat", ViewDistance: 2}
	server, err := console.Start(console.Launch{World: world, Listen: "127.0.0.1:0", RCON: "127.0.0.1:0", RCONPassword: password})
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		if err := server.Run(t.Context()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		if running.Wait(); server.World().Err() != nil {
			t.Error(server.World().Err())
		}
	})
	return server
}

func port(address net.Addr) int { return address.(*net.TCPAddr).Port }

func TestRCONClientReadsAReplyOfSeveralFragments(t *testing.T) {
	server, clients := start(t, "1.21.8"), peer.Start(t, "clients.mjs")
	server.Remote(`summon cow ~ ~ ~ {Tags:["` + strings.Repeat("牛 é", 3000) + `"]}`)
	const long = "data get entity @n[type=cow,tag=!] Tags[0]"
	var replies []struct {
		First, End string
		Fragments  []string
	}
	clients.Call("rcon", args{"port": port(server.RCONAddr()), "password": password, "commands": []string{long, "say nothing comes back", "list"}}, &replies)

	var sizes []int
	for _, fragment := range replies[0].Fragments {
		sizes = append(sizes, len(utf16.Encode([]rune(fragment))))
	}
	want := `Cow has the following entity data: "` + strings.Repeat("牛 é", 3000) + `"`
	if got := replies[0]; strings.Join(got.Fragments, "") != want || !slices.Equal(sizes, []int{4096, 4096, 845}) || got.First != got.Fragments[0] {
		t.Errorf("the long reply came in fragments of %v, and began %.80q", sizes, got.First)
	}
	if got := replies[1]; !slices.Equal(got.Fragments, []string{""}) || got.End != "Unknown request 64" {
		t.Errorf("no output came as %q", got)
	}
	if got := replies[2].First; got != "There are 0 of a max of 20 players online: " {
		t.Errorf("the next command got %q", got)
	}
	err := clients.Try("rcon", args{"port": port(server.RCONAddr()), "password": "guess"}, nil)
	if err == nil || !strings.Contains(err.Error(), "Authentication failed") {
		t.Errorf("a wrong password gave %v", err)
	}
}

func TestMineflayerSeesTheCommandsAndFeedbackOfItsLevel(t *testing.T) {
	for _, version := range datatest.Versions() {
		t.Run(version, func(t *testing.T) {
			server, clients := start(t, version), peer.Start(t, "clients.mjs")
			types := func(name string, commands []string, want ...string) {
				t.Helper()
				var got []string
				clients.Call("type", args{"name": name, "commands": commands, "lines": len(want)}, &got)
				if !slices.EqualFunc(got, want, strings.HasPrefix) {
					t.Errorf("%s heard %q, want %q", name, got, want)
				}
			}
			server.Remote("op Alex")
			for _, name := range []string{"Alex", "Steve"} {
				clients.Call("join", args{"name": name, "port": port(server.Addr()), "version": version}, nil)
			}
			types("Alex", nil, "Steve joined the game")
			checkTrees(t, clients, version)

			said := "[Alex] hello Alex, Steve"
			if version == "1.19" {
				said = "[Alex] hello @a" // there minecraft-protocol shows what was typed, not what the server made of it
			}
			types("Steve", []string{"/list", "/give Steve stone", "/tell Alex psst"},
				"There are 2 of a max of 20 players online: Alex, Steve",
				"Unknown or incomplete command", "give Steve stone<--[HERE]", "You whisper to Alex: psst")
			types("Alex", []string{"/give Steve stone 2", "/gamemode creative Steve", "/say hello @a", `/tellraw Steve {"text":"raw"}`, "/op Steve"},
				"Steve whispers to you: psst", "Gave 2 [Stone] to Steve", "Set Steve's game mode to Creative Mode",
				said, "Made Steve a server operator")
			server.Remote("say over RCON")
			types("Steve", []string{"/ban Alex enough"},
				"Your game mode has been updated to Creative Mode", said, "raw", "[Alex: Made Steve a server operator]",
				"[Rcon] over RCON", "Banned Alex: enough", "Alex left the game")

			var goodbye string
			if clients.Call("goodbye", args{"name": "Alex"}, &goodbye); !strings.Contains(goodbye, "multiplayer.disconnect.banned") {
				t.Errorf("Alex was told %s", goodbye)
			}
			var problems []string
			if clients.Call("problems", nil, &problems); len(problems) > 0 {
				t.Errorf("mineflayer reported %q", problems)
			}
		})
	}
}

// checkTrees holds each node to the official server's own, in the versions for which that was captured.
func checkTrees(t *testing.T, clients *peer.Peer, version string) {
	for i, name := range []string{"Steve", "Alex"} {
		var ours, official []string
		clients.Call("tree", args{"name": name}, &ours)
		if !slices.Contains(ours, "tell -> msg") || slices.Contains(ours, "execute run -> root") != (name == "Alex") {
			t.Errorf("%s has the commands %q", name, ours)
		}
		if version != "1.16.5" && version != "1.20.1" {
			continue
		}
		clients.Call("officialTree", args{"version": version, "capture": i + 1}, &official)
		for _, node := range ours {
			if !slices.Contains(official, node) {
				t.Errorf("%s: the official server has no %s", name, node)
			}
		}
		t.Logf("%s: %d nodes compared", name, len(ours))
	}
}
