//go:build interop

package page_test

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/interop/peer"
)

const (
	rconPassword = "page-test"
)

// suite is what the tests share, since each is slow to start.
type suite struct {
	golem   string
	browser *peer.Peer
}

// rig is `golem serve` on a home of its own, with a scripted model and a practice world.
type rig struct {
	suite
	t      *testing.T
	model  *llmtest.Server
	game   *console.Server
	home   string
	env    []string
	link   string
	finish func()
}

func (s suite) newRig(t *testing.T, scenario string) *rig {
	game, err := console.Start(console.Launch{
		World: practice.Config{Scenario: scenario, NoMonsters: true, ViewDistance: 4}, Seed: new(int64(1)),
		Listen: "127.0.0.1:0", RCON: "127.0.0.1:0", RCONPassword: rconPassword,
	})
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context())) // the bot leaves first, or its loss would wake the model
	go func() { ended <- game.Run(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Errorf("the practice world: %v", err)
		}
	})
	model := llmtest.NewServer(t)
	return &rig{suite: s, t: t, model: model, game: game, home: model.Home()}
}

func (r *rig) serve(address string) *rig {
	r.link, r.finish = r.start(r.t, r.env, "--home", r.home, "serve", "--listen", address)
	return r
}

// open serves, and follows the link that is printed.
func (r *rig) open(context options) tab {
	r.t.Helper()
	return open(r.t, r.browser, r.serve("127.0.0.1:0").link, context)
}

func (r *rig) origin() string {
	origin, _, _ := strings.Cut(r.link, "/#")
	return origin
}

var printedLink = regexp.MustCompile(`http://\S+#token=\w+`)

// start runs the program until the test ends or finish is called, and returns the link that it prints. Its secrets
// stay in its home: it gets a passphrase, and no way to this machine's keyring.
func (s suite) start(t *testing.T, env []string, args ...string) (link string, finish func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cmd := exec.CommandContext(ctx, s.golem, args...)
	cmd.Env = append([]string{"GOLEM_VAULT_PASSPHRASE=page-test", "DBUS_SESSION_BUS_ADDRESS=disabled:"}, env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	_, _ = cmd.StdinPipe() // stays open, as a terminal does; it fails only when StdoutPipe does too
	out, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	links, ended := make(chan string, 1), make(chan struct{})
	go func() {
		defer close(ended)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if t.Log(lines.Text()); printedLink.Match(lines.Bytes()) {
				links <- printedLink.FindString(lines.Text())
			}
		}
		_ = cmd.Wait() // it is interrupted
	}()
	finish = func() {
		cancel()
		<-ended
	}
	t.Cleanup(finish)
	select {
	case link = <-links:
	case <-ended:
		t.Fatal("golem ended before it printed a link")
	}
	return link, finish
}

func (r *rig) join() llmtest.Step {
	return call("mc_connect", options{"address": r.game.Addr().String()})
}

func call(tool string, arguments options) llmtest.Step {
	encoded, _ := json.Marshal(arguments) // plain values
	return llmtest.Call(tool, string(encoded))
}

func (r *rig) world(f func(*practice.Server)) { r.game.World().Do(func() { f(r.game.World()) }) }

func (r *rig) online(name string) (online bool) {
	r.world(func(s *practice.Server) { online = s.Player(name) != nil })
	return online
}

func (r *rig) write(name string, content any) {
	encoded, _ := json.Marshal(content) // plain values
	if err := os.WriteFile(filepath.Join(r.home, name), encoded, 0o600); err != nil {
		r.t.Fatal(err)
	}
}

// awaitFile waits for a file of the home to match a pattern, in which white space does not count.
func (r *rig) awaitFile(name, pattern string) {
	r.t.Helper()
	peer.Await(r.t, name+" to match "+pattern, func() bool {
		content, _ := os.ReadFile(filepath.Join(r.home, name)) // it may not be there yet
		return regexp.MustCompile(pattern).MatchString(strings.Join(strings.Fields(string(content)), ""))
	})
}
