//go:build interop

// Package slice_test runs the built program as a user would, on a server that others wrote: `golem chat`
// with a scripted model, and `golem mcp` with the official TypeScript client. The server is the judge.
package slice_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
	"github.com/golem/golem/interop/servers"
)

var (
	destination = geom.P(20, 5, 20)
	beside      = geom.P(21, 4, 20)
)

// judge must run while the bot is online, since flying-squid forgets the chunks that nobody is in.
func judge(t *testing.T, server servers.Squid) {
	t.Helper()
	server.Await("the word", func() bool { return slices.Contains(server.Player("Golem").Said, "done") })
	if block := server.Block(beside); block != "air" {
		t.Errorf("the server still has %s at %v", block, beside)
	}
	if player := server.Player("Golem"); player.Pos.Dist(destination.Feet()) > 2 || len(player.Faults) > 0 {
		t.Errorf("the server has %+v", player)
	}
}

func TestChatWalksDigsAndSaysDone(t *testing.T) {
	golem := peer.Golem(t)
	for _, version := range servers.SquidVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server := servers.StartSquid(t, version)
			finished, judged := make(chan struct{}), make(chan struct{})
			model := llmtest.NewServer(t,
				llmtest.Call("mc_move", `{"x":20,"y":5,"z":20}`),
				llmtest.Step{Decide: func(req llm.Request) llmtest.Step { // digs beside where the result says it stands
					var moved struct{ At geom.Pos }
					_, data, _ := strings.Cut(req.Messages[len(req.Messages)-1].Text, "\n")
					_ = json.Unmarshal([]byte(data), &moved)
					return llmtest.Call("mc_dig", fmt.Sprintf(`{"x":%d,"y":%d,"z":%d}`, moved.At.X+1, moved.At.Y-1, moved.At.Z))
				}},
				llmtest.Call("mc_say", `{"message":"done"}`),
				llmtest.Step{Decide: func(llm.Request) llmtest.Step {
					close(finished)
					select {
					case <-judged:
					case <-t.Context().Done():
					}
					return llmtest.Say("All done.")
				}},
			)
			var out, asides strings.Builder
			chat := exec.CommandContext(t.Context(), golem, "--home", model.Home(), "chat", "--join", server.Address,
				"walk to 20 5 20, dig the block beside you and say done")
			chat.Stdout, chat.Stderr = &out, &asides
			ended := make(chan error, 1)
			go func() { ended <- chat.Run() }()
			select {
			case <-finished:
			case err := <-ended:
				t.Fatalf("golem ended early: %v\n%s", err, &asides)
			}
			judge(t, server)
			close(judged)
			if err := <-ended; err != nil || out.String() != "All done.\n" || strings.Contains(asides.String(), "failed:") {
				t.Errorf("golem: %v\n%s%s", err, &asides, &out)
			}
			server.Await("the bot to leave", func() bool { return !server.Player("Golem").Online })
		})
	}
}

func TestMCPClientWalksDigsAndSaysDone(t *testing.T) {
	golem := peer.Golem(t)
	for _, version := range servers.SquidVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server, client := servers.StartSquid(t, version), peer.Start(t, "client.mjs")
			var tools []string
			client.Call("start", map[string]any{"command": golem, "args": []string{"--home", t.TempDir(), "mcp"}}, &tools)
			call := func(name, arguments string) (result struct {
				IsError           bool
				StructuredContent map[string]any
			}) {
				t.Helper()
				if !slices.Contains(tools, name) {
					t.Fatalf("%s is not among %v", name, tools)
				}
				client.Call("call", map[string]any{"name": name, "arguments": json.RawMessage(arguments)}, &result)
				return result
			}
			if early := call("mc_move", `{"x":1,"z":1}`); !early.IsError || early.StructuredContent["code"] != "not_connected" {
				t.Errorf("before connecting: %+v", early)
			}
			for _, step := range [][2]string{
				{"mc_connect", fmt.Sprintf(`{"address":%q}`, server.Address)},
				{"mc_move", `{"x":20,"y":5,"z":20}`},
				{"mc_dig", `{"x":21,"y":4,"z":20}`},
				{"mc_map", `{"format":"image"}`},
				{"mc_say", `{"message":"done"}`},
			} {
				if result := call(step[0], step[1]); result.IsError {
					t.Fatalf("%s: %v", step[0], result.StructuredContent)
				}
			}
			judge(t, server)
			client.Call("close", nil, nil)
			server.Await("the bot to leave", func() bool { return !server.Player("Golem").Online })
		})
	}
}
