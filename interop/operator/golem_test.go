//go:build interop

// Package operator_test runs the built program as a server's operator: with mineflayer's players on the
// practice world, under kill -9, and under load.
package operator_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/llm/llmtest"
)

const (
	token, password = "the-admins-token", "the-rcon-password"
	patience        = 90 * time.Second
)

type object = map[string]any

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func write(tb testing.TB, content string, path ...string) {
	tb.Helper()
	name := filepath.Join(path...)
	must(tb, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)))
}

// newHome does as an admin of the mod does: golem init, in the old folder below the server's.
func newHome(tb testing.TB, program, dir, modelURL string, flags ...string) string {
	home := filepath.Join(dir, "config", "minecraft-command-agent")
	write(tb, `{"api.bearerToken": "`+token+`", "agent.trustOfflineNames": true}`, home, "server-config.json")
	flags = append([]string{"--home", home, "init", "--base-url", modelURL, "--model", "scripted", "--key", llmtest.APIKey}, flags...)
	if out, err := exec.CommandContext(tb.Context(), program, flags...).CombinedOutput(); err != nil {
		tb.Fatalf("golem init: %v\n%s", err, out)
	}
	return home
}

// golem is a golem serve.
type golem struct {
	tb        testing.TB
	cmd       *exec.Cmd
	out       io.Reader
	log       bytes.Buffer
	home, url string
}

func launch(tb testing.TB, program, home string) *golem {
	g := &golem{tb: tb, home: home, cmd: exec.CommandContext(tb.Context(), program, "--home", home, "serve", "--listen", "127.0.0.1:0")}
	out, err := g.cmd.StdoutPipe()
	g.out, g.cmd.Stderr = out, &g.log
	must(tb, errors.Join(err, g.cmd.Start()))
	tb.Cleanup(func() {
		if g.kill(); tb.Failed() && g.log.Len() > 0 {
			tb.Logf("golem printed:\n%s", &g.log)
		}
	})
	return g
}

func (g *golem) ready() *golem {
	g.tb.Helper()
	_, err := bufio.NewReader(g.out).ReadString('\n')
	must(g.tb, err)
	content, err := os.ReadFile(filepath.Join(g.home, "serve.json"))
	var address struct{ URL string }
	must(g.tb, errors.Join(err, json.Unmarshal(content, &address)))
	g.url = address.URL
	return g
}

func (g *golem) kill() {
	_ = g.cmd.Process.Kill()
	_ = g.cmd.Wait()
}

// request is a POST if it has a body. Any status but 200 is an error.
func (g *golem) request(path, body string) (string, error) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	req, err := http.NewRequest(method, g.url+path, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", path, resp.Status, reply)
	}
	return string(reply), err
}

func (g *golem) must(path, body string) string {
	g.tb.Helper()
	reply, err := g.request(path, body)
	must(g.tb, err)
	return reply
}

// healthy waits until every door is open.
func (g *golem) healthy() *golem {
	g.tb.Helper()
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if _, err := g.request("/v1/health", ""); err == nil {
			return g
		} else if time.Since(began) > patience {
			g.tb.Fatal(err)
		}
	}
}

// stage stands in for a game server with no world: an RCON port that answers at once, and a log in which
// the operators p0, p1 and so on have logged in.
type stage struct {
	tb        testing.TB
	dir, rcon string
	log       *os.File
}

func newStage(tb testing.TB, players int, obey func(command string)) *stage {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	server := rcon.Server{Password: password, Run: func(_ context.Context, command string) string {
		obey(command)
		return ""
	}}
	go func() { _ = server.Serve(tb.Context(), listener) }()

	s := &stage{tb: tb, dir: tb.TempDir(), rcon: listener.Addr().String()}
	var ops []string
	var logins strings.Builder
	for i := range players {
		ops = append(ops, fmt.Sprintf(`{"uuid": "00000000-0000-3000-8000-%012d", "name": "p%[1]d", "level": 4}`, i))
		fmt.Fprintf(&logins, "[12:00:00] [Server thread/INFO]: p%d[/127.0.0.1:1] logged in with entity id %[1]d at (0.5, 5.0, 0.5)\n", i)
	}
	write(tb, fmt.Sprintf("enable-rcon=true\nrcon.port=%d\nrcon.password=%s\n", port(listener.Addr()), password), s.dir, "server.properties")
	write(tb, "["+strings.Join(ops, ",")+"]", s.dir, "ops.json")
	write(tb, logins.String(), s.dir, "logs", "latest.log")
	s.log, err = os.OpenFile(filepath.Join(s.dir, "logs", "latest.log"), os.O_WRONLY|os.O_APPEND, 0)
	must(tb, err)
	tb.Cleanup(func() { s.log.Close() })
	return s
}

// types logs a player's subcommands in one write.
func (s *stage) types(player int, subcommands ...string) {
	var lines strings.Builder
	for _, line := range subcommands {
		fmt.Fprintf(&lines, "[12:00:01] [Server thread/INFO]: <p%d> !agent %s\n", player, line)
	}
	_, err := s.log.WriteString(lines.String())
	must(s.tb, err)
}

func port(address net.Addr) int { return address.(*net.TCPAddr).Port }
