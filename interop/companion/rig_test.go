//go:build interop

// Package companion_test runs the built program as a companion on the practice world: called by a person who
// is played by mineflayer, through the official TypeScript MCP client, and from DeepSeek Harness.
package companion_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/interop/peer"
)

const (
	version = "1.21.8"
)

type object = map[string]any

func TestCompanion(t *testing.T) {
	golem := peer.Golem(t)
	var all sync.WaitGroup // t.Parallel would run only one for each core, and these mostly wait
	defer all.Wait()
	for name, test := range map[string]func(*rig){
		"a person calls, and the bot answers and comes": personCalls,
		"a long speech is paced and runs no command":    longSpeech,
		"a conversation outlives a kill in mid-call":    killedInMidCall,
		"MCP on stdio":                      func(r *rig) { playOverMCP(r, r.snippet("Claude Desktop")) },
		"MCP over HTTP":                     func(r *rig) { playOverMCP(r.serve(), r.snippet("HTTP")) },
		"a walk of minutes answers in time": longWalk,
	} {
		all.Go(func() { t.Run(name, func(t *testing.T) { test(newRig(t, golem)) }) })
	}
}

// rig is a flat world, a scripted model and a home that has it.
type rig struct {
	*testing.T
	golem, home string
	model       *llmtest.Server
	game        *console.Server
	// url and token are those of golem serve.
	url, token string
	kill       func()
}

func newRig(t *testing.T, golem string) *rig {
	r := &rig{T: t, golem: golem, model: llmtest.NewServer(t)}
	r.home = r.model.Home()
	var err error
	r.game, err = console.Start(console.Launch{
		World: practice.Config{Game: data.MustLoad(version), Scenario: "flat", NoMonsters: true, ViewDistance: 3}, Listen: "127.0.0.1:0",
	})
	r.must(err)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context())) // the bot goes first, or its loss would wake the model
	ended := make(chan error)
	go func() { ended <- r.game.Run(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil || len(r.game.World().Corrections()) > 0 {
			t.Errorf("the server: %v, with the corrections %v", err, r.game.World().Corrections())
		}
	})
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) write(content string, path ...string) {
	r.Helper()
	name := filepath.Join(path...)
	r.must(errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)))
}

func (r *rig) command(args ...string) *exec.Cmd {
	return exec.CommandContext(r.Context(), r.golem, append([]string{"--home", r.home}, args...)...)
}

// serve returns once golem serve listens.
func (r *rig) serve() *rig {
	r.Helper()
	r.must(r.command("init").Run())
	cmd, printed := r.command("serve", "--listen", "127.0.0.1:0"), new(bytes.Buffer)
	out, err := cmd.StdoutPipe()
	cmd.Stderr = printed
	r.must(errors.Join(err, cmd.Start()))
	r.token, r.kill = "", func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	kill := r.kill
	r.Cleanup(func() {
		if kill(); r.Failed() {
			r.Logf("golem printed:\n%s", printed)
		}
	})
	for lines := bufio.NewScanner(out); r.token == "" && lines.Scan(); {
		_, link, _ := strings.Cut(lines.Text(), "The page: ")
		r.url, r.token, _ = strings.Cut(link, "/#token=")
	}
	if r.token == "" {
		r.Fatal("golem serve printed no link")
	}
	return r
}

// post does as the page does.
func (r *rig) post(route string, body object) (reply object) {
	r.Helper()
	req, err := http.NewRequest(http.MethodPost, r.url+"/api/mc/"+route, strings.NewReader(encode(body)))
	r.must(err)
	req.Header.Set("Authorization", "Bearer "+r.token)
	resp, err := http.DefaultClient.Do(req)
	r.must(err)
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	if r.must(errors.Join(err, json.Unmarshal(content, &reply))); resp.StatusCode != http.StatusOK {
		r.Fatalf("%s: %s", route, content)
	}
	return reply
}

// person joins as Alex, who then stands at a place.
func (r *rig) person(at geom.Pos) *peer.Peer {
	r.Helper()
	alex := peer.Start(r.T, "person.mjs")
	alex.Call("join", object{"port": r.game.Addr().(*net.TCPAddr).Port, "version": version}, nil)
	r.game.Remote("tp Alex " + at.String())
	alex.Call("arrive", at.Feet(), nil)
	return alex
}

// where is the server's word on a player.
func (r *rig) where(name string) (at geom.Vec, online bool) {
	r.game.World().Do(func() {
		if p := r.game.World().Player(name); p != nil {
			at, online = p.Pos(), true
		}
	})
	return at, online
}

// asked waits for the model's nth request, and returns its last message.
func (r *rig) asked(n int) llm.Message {
	r.Helper()
	peer.Await(r, "the model to be asked", func() bool { return len(r.model.Requests()) >= n })
	messages := r.model.Requests()[n-1].Messages
	return messages[len(messages)-1]
}

// expect requires a text to have these parts, in order.
func (r *rig) expect(text string, parts ...string) {
	r.Helper()
	rest, found := text, false
	for _, part := range parts {
		if _, rest, found = strings.Cut(rest, part); !found {
			r.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func encode(value any) string {
	text, _ := json.Marshal(value) // plain values
	return string(text)
}

func call(tool string, arguments object) llmtest.Step { return llmtest.Call(tool, encode(arguments)) }
