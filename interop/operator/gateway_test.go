//go:build interop

package operator_test

import (
	"bufio"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/interop/peer"
)

// signIn returns the accounts of the op and the guest, as players.mjs takes them.
func signIn(t *testing.T, y *authtest.Yggdrasil) map[string]object {
	accounts := map[string]object{}
	for _, name := range []string{op, guest} {
		y.Do(func() { y.Players = []*authtest.Player{{ID: uuid.New(), Name: name}} })
		session, err := auth.Yggdrasil{Root: y.Root}.SignIn(t.Context(), authtest.Login, secret.New(authtest.Password), "client", auth.Profile{})
		must(t, err)
		accounts[name] = object{"token": session.Token.Reveal(), "id": session.ID, "sessionServer": y.SessionURL}
	}
	return accounts
}

// gatewayPort reads the last of the lines that golem serve starts with.
func (g *golem) gatewayPort() string {
	announced := regexp.MustCompile(`^Players join at 127\.0\.0\.1:(\d+),`)
	for lines := bufio.NewScanner(g.out); lines.Scan(); {
		if match := announced.FindStringSubmatch(lines.Text()); match != nil {
			return match[1]
		}
	}
	g.tb.Fatal("golem serve has ended")
	return ""
}

func TestThroughTheGateway(t *testing.T) {
	program, y := peer.Golem(t), authtest.NewYggdrasil(t)
	accounts := signIn(t, y)
	versions := []string{data.Versions()[0], data.Latest().Name}
	if datatest.Named() {
		versions = datatest.Versions()
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			g := &game{t: t, program: program, dir: t.TempDir(), model: llmtest.NewServer(t), players: peer.Start(t, "players.mjs"), door: "/agent "}
			g.startServer(console.Launch{Listen: "127.0.0.1:0", RCON: "127.0.0.1:0", RCONPassword: password, World: practice.Config{Game: data.MustLoad(version)}})
			g.server.Remote("op " + op)
			port := g.openGateway(y.SessionURL)
			for _, name := range []string{op, guest} {
				g.players.Call("join", object{"name": name, "port": port, "version": version, "account": accounts[name]}, nil)
			}

			g.tab(op, "/agent ch")
			g.tab(op, "/agent chatconfig global model ")
			g.model.Add(command("difficulty peaceful"), llmtest.Say("It is peaceful."))
			g.types(op, "chat make it peaceful", "[agent] Working in global.", "[global] > execute_command", "[global] It is peaceful.")
			g.expectOutput("difficulty", "Peaceful")
			g.expectCommand(op, true)
			g.expectOffered(op, "chat", "chatswitch", "chatconfig", "inherit", "local.default")
			g.hears(guest, "It is peaceful.")
			g.expectStranger(guest)

			g.server.Remote("op " + guest)
			g.server.Remote("deop " + op)
			g.expectStranger(op)
			g.types(guest, "chatswitch list", "[agent] Your chats: global")
			g.expectCommand(guest, true)
		})
	}
}

// openGateway first sees golem serve refuse a server that is not bound to loopback, and then does as it says.
func (g *game) openGateway(sessionURL string) (gatewayPort string) {
	home := newHome(g.t, g.program, g.dir, g.model.URL)
	write(g.t, fmt.Sprintf(`{"server.dir": %q, "server.rconAddress": %q, "server.rconPassword": %q,
		"gateway.listen": "127.0.0.1:0", "gateway.backend": %q, "gateway.sessionServer": %q}`,
		g.dir, g.server.RCONAddr(), password, g.server.Addr(), sessionURL), home, "server-config.json")
	out, err := exec.CommandContext(g.t.Context(), g.program, "--home", home, "serve", "--listen", "127.0.0.1:0").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "set server-ip=127.0.0.1") {
		g.t.Fatalf("golem serve ended with %v:\n%s", err, out)
	}
	write(g.t, fmt.Sprintf("online-mode=false\nserver-ip=127.0.0.1\nserver-port=%d\n", port(g.server.Addr())), g.dir, "server.properties")
	g.golem = launch(g.t, g.program, home)
	return g.gatewayPort()
}

func (g *game) expectCommand(name string, shown bool) {
	g.t.Helper()
	var commands []string
	g.players.Call("commands", object{"name": name}, &commands)
	if slices.Contains(commands, "agent") != shown || !slices.Contains(commands, "msg") {
		g.t.Errorf("%s has the commands %q", name, commands)
	}
}

func (g *game) tab(name, text string) { g.players.Call("tab", object{"name": name, "text": text}, nil) }

func (g *game) expectOffered(name string, want ...string) {
	g.t.Helper()
	var got []string
	if g.players.Call("offered", object{"name": name}, &got); !slices.Equal(got, want) {
		g.t.Errorf("%s was offered %q, want %q", name, got, want)
	}
}

// expectStranger requires that only the server answers a player's /agent. The model has no reply left either.
func (g *game) expectStranger(name string) {
	g.t.Helper()
	g.tab(name, "/agent ch")
	g.players.Call("type", object{"name": name, "text": "/agent chat op me"}, nil)
	g.expect(name, g.hears(name, "<--[HERE]"), nil)
	g.expectOffered(name)
	g.expectCommand(name, false)
}
