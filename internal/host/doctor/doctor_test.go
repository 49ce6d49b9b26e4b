package doctor_test

import (
	"context"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/doctor"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/internal/tools/player"
)

const rconPassword = "rcon-secret"

// zone has SRV records, and no host but localhost.
type zone map[string]*net.SRV

func (z zone) LookupSRV(_ context.Context, _, _, name string) (string, []*net.SRV, error) {
	if z[name] == nil {
		return "", nil, errors.New("no such host")
	}
	return "", []*net.SRV{z[name]}, nil
}

func (zone) LookupHost(_ context.Context, name string) ([]string, error) {
	if name != "localhost" {
		return nil, errors.New("no such host")
	}
	return []string{"127.0.0.1"}, nil
}

// patient is a home that has nothing wrong with it until a test changes that.
type patient struct {
	*testing.T
	doctor.Config
	keys     map[string]any
	bin, dir string
}

func newPatient(t *testing.T) *patient {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for ffmpeg and Java are shell scripts")
	}
	p := &patient{T: t, Config: doctor.Config{Home: t.TempDir(), Ask: true, OpenModel: provider.Open, Resolver: zone{}}, keys: map[string]any{}, bin: t.TempDir()}
	t.Setenv("PATH", p.bin)
	t.Setenv("JAVA_HOME", "")
	p.program("ffmpeg", "echo ' V....D libx264  H.264'")
	p.program("java", `echo 'openjdk version "17.0.2"' >&2`)
	return p
}

func (p *patient) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *patient) write(dir, name, content string) {
	p.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	p.must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700))
}

func (p *patient) program(name, script string) { p.write(p.bin, name, "#!/bin/sh\n"+script+"\n") }

func (p *patient) model(steps ...llmtest.Step) { p.Home = llmtest.NewServer(p, steps...).Home() }

func (p *patient) provider(kind, url, key string) {
	p.write(p.Home, "models.json", fmt.Sprintf(`{"defaultModelKey":"mock.default","providers":[{"alias":"mock","type":%q,"baseUrl":%q,"apiKey":%q}],
		"models":[{"key":"mock.default","upstreamModel":"typesafe/jev-1.13"}]}`, kind, url, key))
}

func (p *patient) install(java int) {
	p.write(p.Home, "servers/26.1/server.jar", "jar")
	p.write(p.Home, "servers/26.1/golem-server.json", fmt.Sprintf(`{"version":"26.1","java":%d,"sha1":{"server.jar":"%x"}}`, java, sha1.Sum([]byte("jar"))))
}

// serve starts a practice world, and makes it the home's server.
func (p *patient) serve() *console.Server {
	p.dir = p.TempDir()
	server, err := console.Start(console.Launch{
		World: practice.Config{Game: data.MustLoad("1.16.5"), Scenario: "flat", ViewDistance: 2}, Listen: "127.0.0.1:0", RCON: "127.0.0.1:0", RCONPassword: rconPassword, Dir: p.dir,
	})
	p.must(err)
	ended := make(chan error)
	go func() { ended <- server.Run(p.Context()) }()
	p.Cleanup(func() { p.must(<-ended) })
	server.Remote("op Alex")
	maps.Copy(p.keys, map[string]any{
		"server.address": server.Addr().String(), "server.rconAddress": server.RCONAddr().String(), "server.rconPassword": rconPassword,
		"server.dir": p.dir, "agent.trustOfflineNames": true,
	})
	return server
}

// folder is that of a server which is not running.
func (p *patient) folder() string {
	dir := p.TempDir()
	p.keys["server.dir"] = dir
	p.write(dir, "server.properties", "enable-rcon=false\n")
	p.write(dir, "ops.json", `[{"name":"Alex","level":4}]`)
	p.write(dir, "logs/latest.log", "[12:00:00] [Server thread/INFO]: Done (1.0s)!\n")
	return dir
}

func (p *patient) listen() net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	p.must(err)
	p.Cleanup(func() { listener.Close() })
	return listener
}

func (p *patient) closedPort() string {
	listener := p.listen()
	defer listener.Close()
	return listener.Addr().String()
}

// showStatus answers every request for one.
func (p *patient) showStatus(status string) string {
	listener := p.listen()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			session := proto.NewSession(proto.Socket(conn), data.Latest(), proto.Server)
			for packet, err := session.Await(p.Context()); err == nil; packet, err = session.Await(p.Context()) {
				if _, asked := packet.(*proto.StatusRequest); asked {
					_ = session.Send(&proto.StatusResponse{JSON: status})
				}
			}
			session.Close()
		}
	}()
	return listener.Addr().String()
}

func (p *patient) examine() (findings []doctor.Finding) {
	if len(p.keys) > 0 {
		content, _ := json.Marshal(p.keys)
		p.write(p.Home, "server-config.json", string(content))
	}
	doctor.Examine(p.Context(), p.Config, func(f doctor.Finding) { findings = append(findings, f) })
	if all := fmt.Sprint(findings); strings.Contains(all, rconPassword) || strings.Contains(all, llmtest.APIKey) {
		p.Errorf("a secret is shown in %v", all)
	}
	return findings
}

var readSign = llmtest.Call("read_sign", `{"number":7}`)

func TestAHealthyHomePassesEveryStage(t *testing.T) {
	p := newPatient(t)
	p.model(readSign, llmtest.Say("Obsidian."))
	p.Resolver = zone{"play.test": {Target: "localhost.", Port: uint16(p.serve().Addr().(*net.TCPAddr).Port)}}
	p.keys["server.address"] = "play.test"
	p.install(17)
	var stages []string
	for _, f := range p.examine() {
		if stages = append(stages, f.Stage); f.Verdict != doctor.OK {
			t.Errorf("%+v", f)
		}
	}
	if want := strings.Fields("home secrets model dns port version login rcon log ffmpeg java"); !slices.Equal(stages, want) {
		t.Errorf("the stages were %v", stages)
	}
}

func TestEachFaultIsPinnedOnItsStageAndSetting(t *testing.T) {
	const fail, warn = doctor.Fail, doctor.Warn
	rconAt := func(p *patient, address string) {
		p.keys["server.rconAddress"], p.keys["server.rconPassword"] = address, rconPassword
	}
	for _, c := range []struct {
		stage           string
		verdict         doctor.Verdict
		setting, detail string
		spoil           func(*patient)
	}{
		{"home", warn, "--home", "does not exist", func(p *patient) { p.Home = filepath.Join(p.Home, "new") }},
		{"home", fail, "--home", "cannot write", func(p *patient) { p.Home = filepath.Join(p.bin, "java") }},
		{"home", fail, "server-config.json", "api.port", func(p *patient) { p.keys["api.port"] = 0 }},
		{"home", warn, "server-config.json", "api.prot", func(p *patient) { p.keys["api.prot"] = 1 }},
		{"home", fail, "config.json", "viewDistance", func(p *patient) { p.write(p.Home, "config.json", `{"viewDistance":"far"}`) }},
		{"home", fail, "models.json", "models.json", func(p *patient) { p.write(p.Home, "models.json", `{`) }},
		{"home", fail, "permissions.json", "permissions.json", func(p *patient) { p.write(p.Home, "permissions.json", `{`) }},
		{"home", fail, "workflows.json", "workflows.json", func(p *patient) { p.write(p.Home, "workflows.json", `{`) }},
		{"home", fail, "accounts.json", "accounts.json", func(p *patient) { p.write(p.Home, "accounts.json", `{`) }},
		{"secrets", fail, "apiKey of provider mock", "env:GOLEM_NO_KEY", func(p *patient) { p.provider("openai", "http://"+p.closedPort(), "env:GOLEM_NO_KEY") }},
		{"secrets", fail, "api.bearerToken", "file:token", func(p *patient) { p.keys["api.bearerToken"] = "file:token" }},
		{"model", fail, "apiKey of provider mock", "bad key", func(p *patient) { p.model(llmtest.Step{Status: http.StatusUnauthorized, Text: "bad key"}) }},
		{"model", fail, "upstreamModel of model mock.default", "no such model", func(p *patient) { p.model(llmtest.Step{Status: http.StatusNotFound, Text: "no such model"}) }},
		{"model", fail, "baseUrl of provider mock", "mock.default", func(p *patient) { p.model(llmtest.Step{Text: "I", Cut: true}) }},
		{"model", fail, "upstreamModel", "called no tool", func(p *patient) { p.model(llmtest.Say("read_sign(7)")) }},
		{"model", fail, "upstreamModel", "when asked for read_sign", func(p *patient) { p.model(llmtest.Call("read_sign", `{"sign":7}`)) }},
		{"model", fail, "upstreamModel", "ignored its result", func(p *patient) { p.model(readSign, llmtest.Say("Hello!")) }},
		{"model", fail, "price of model mock.default", "price", func(p *patient) { p.model(); p.keys["budget.day.usd"] = 1 }},
		{"model", fail, "upstreamModel", "was no option", func(p *patient) {
			p.provider("decisions", llmtest.NewDecisionsServer(p, func(llmtest.Question) llmtest.Step { return llmtest.Say("fly") }), llmtest.APIKey)
		}},
		{"dns", fail, "ADDRESS", "not a server address", func(p *patient) { p.Address = "a:b" }},
		{"dns", fail, "server.address", "typo.test has no address", func(p *patient) { p.keys["server.address"] = "typo.test" }},
		{"dns", fail, "ADDRESS", "by the SRV record of play.test", func(p *patient) {
			p.Address, p.Resolver = "play.test", zone{"play.test": {Target: "gone.test.", Port: 1}}
		}},
		{"port", fail, "server-port", "cannot reach", func(p *patient) { p.Address = p.closedPort() }},
		{"version", fail, "the server's own version", "99.1", func(p *patient) { p.Address = p.showStatus(`{"version":{"name":"99.1","protocol":9999}}`) }},
		{"version", fail, "ADDRESS", "no server status", func(p *patient) { p.Address = p.showStatus(`<html>`) }},
		{"login", fail, "banned-players.json", "banned", func(p *patient) { p.serve().Remote("ban Golem") }},
		{"login", fail, "whitelist.json", "listed", func(p *patient) {
			world := p.serve().World()
			world.Do(func() {
				world.Hooks.Admit = func(string, uuid.UUID) (text.Component, bool) {
					return text.Translate("multiplayer.disconnect.not_whitelisted"), false
				}
			})
		}},
		{"login", fail, "--version", "1.16.5", func(p *patient) { p.serve(); p.Version = "1.20.1" }},
		{"login", fail, "server.account", "no name", func(p *patient) { p.serve(); p.keys["server.account"] = "no name" }},
		{"rcon", fail, "server.rconAddress", "RCON", func(p *patient) { rconAt(p, p.closedPort()) }},
		{"rcon", fail, "enable-rcon", "RCON", func(p *patient) { p.folder(); rconAt(p, p.closedPort()) }},
		{"rcon", fail, "server.rconPassword", "password", func(p *patient) {
			listener := p.listen()
			go (&rcon.Server{Password: "another"}).Serve(p.Context(), listener) //nolint:errcheck // it ends with the test
			rconAt(p, listener.Addr().String())
		}},
		{"log", fail, "server.dir", "there is no log", func(p *patient) { p.keys["server.dir"] = p.bin }},
		{"log", fail, "log4j", "no line", func(p *patient) { p.write(p.folder(), "logs/latest.log", `{"message":"Done"}`+"\n") }},
		{"log", fail, "server.dir", "missed the login", func(p *patient) {
			p.serve()
			p.must(os.Chtimes(filepath.Join(p.folder(), "logs", "latest.log"), time.Time{}, time.Now().Add(-time.Hour)))
		}},
		{"log", warn, "ops.json", "nobody has level 3", func(p *patient) { p.write(p.folder(), "ops.json", "[]") }},
		{"log", warn, "agent.trustOfflineNames", "refused", func(p *patient) { p.write(p.folder(), "server.properties", "online-mode=false") }},
		{"ffmpeg", warn, "$PATH", "no ffmpeg", func(p *patient) { p.must(os.Remove(filepath.Join(p.bin, "ffmpeg"))) }},
		{"ffmpeg", fail, "$PATH", "does not run", func(p *patient) { p.program("ffmpeg", "exit 127") }},
		{"ffmpeg", fail, "$PATH", "libx264", func(p *patient) { p.program("ffmpeg", "echo ' V....D mpeg4 '") }},
		{"java", warn, "$JAVA_HOME", "needs Java", func(p *patient) { p.must(os.Remove(filepath.Join(p.bin, "java"))) }},
		{"java", fail, "$JAVA_HOME", "is Java 17, and Minecraft 26.1 needs 25", func(p *patient) { p.install(25) }},
	} {
		t.Run(c.stage+"/"+c.detail, func(t *testing.T) {
			p := newPatient(t)
			c.spoil(p)
			all := p.examine()
			faults := slices.DeleteFunc(slices.Clone(all), func(f doctor.Finding) bool { return f.Verdict == doctor.OK || f.Verdict == doctor.Skip })
			if len(faults) != 1 {
				t.Fatalf("want one fault in %+v", all)
			}
			if f := faults[0]; f.Stage != c.stage || f.Verdict != c.verdict || !strings.Contains(f.Setting, c.setting) || !strings.Contains(f.Detail, c.detail) {
				t.Errorf("got %+v", f)
			}
			if last := all[len(all)-1]; last.Stage != "java" {
				t.Errorf("the examination ended at %+v", last)
			}
		})
	}
}

func TestABotThatIsPlayingIsNotKicked(t *testing.T) {
	p := newPatient(t)
	address := p.serve().Addr().String()
	h, err := host.New(host.Config{Home: p.Home})
	p.must(err)
	defer h.Close()
	body, err := h.Connect(t.Context(), "", player.Target{Address: address})
	p.must(err)
	findings := p.examine()
	login := findings[slices.IndexFunc(findings, func(f doctor.Finding) bool { return f.Stage == "login" })]
	if login.Verdict != doctor.Skip || !strings.Contains(login.Detail, "already playing") || body.Err() != nil {
		t.Errorf("got %+v, and the bot has %v", login, body.Err())
	}
}

func TestAnEmptyHomeStaysEmpty(t *testing.T) {
	p := newPatient(t)
	p.examine()
	if files, err := os.ReadDir(p.Home); err != nil || len(files) > 0 {
		t.Errorf("the home has %v, %v", files, err)
	}
}
