package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const rconOn = "enable-rcon=true\r\nrcon.port=25599\r\nrcon.password=a\\:b\r\nserver-port=25566\r\n"

func write(t *testing.T, content string, path ...string) {
	t.Helper()
	name := filepath.Join(path...)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func withoutKeys(t *testing.T) {
	for _, p := range presets {
		if p.variable != "" {
			t.Setenv(p.variable, "")
		}
	}
}

// initialise requires advice with each of the texts, and returns the settings that came of it.
func initialise(t *testing.T, home string, choices Choices, advice ...string) (Report, settings.Server) {
	t.Helper()
	report, err := Init(home, choices)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range advice {
		if !strings.Contains(strings.Join(report.Advice, "\n"), want) {
			t.Errorf("no advice has %q: %q", want, report.Advice)
		}
	}
	s, err := settings.LoadServer(home)
	if err != nil {
		t.Fatal(err)
	}
	return report, s
}

func TestMovingFromTheMod(t *testing.T) {
	withoutKeys(t)
	dir := t.TempDir()
	home := filepath.Join(dir, "config", "minecraft-command-agent")
	write(t, "enable-rcon=false\nserver-port=25566\n", dir, propertiesFile)
	write(t, "", dir, "mods", "minecraft-command-agent-0.1.0.jar")
	write(t, "{\n  // mine\n  \"api.bearerToken\": \"my-token\",\n  \"api.port\": 9000\n}\n", home, settings.ServerFile)

	_, s := initialise(t, home, Choices{}, "enable-rcon=true", "Keep port 25575 private", "Remove "+filepath.Join(dir, "mods", "minecraft-command-agent-0.1.0.jar"))
	if s.Dir != dir || s.RCONAddress != "" || s.Address != "127.0.0.1:25566" || s.Account != "" {
		t.Errorf("%+v", s)
	}

	write(t, rconOn, dir, propertiesFile)
	report, s := initialise(t, home, Choices{Account: "Clay"}, "Keep port 25599 private")
	password, _ := s.RCONPassword.Resolve(t.Context())
	if s.RCONAddress != "127.0.0.1:25599" || password.Reveal() != "a:b" || s.Account != "Clay" || strings.Contains(fmt.Sprint(report), "a:b") {
		t.Errorf("%+v\n%+v", s, report)
	}
	content, _ := os.ReadFile(filepath.Join(home, settings.ServerFile))
	if !strings.Contains(string(content), "// mine") || !strings.Contains(string(content), `"my-token"`) || s.Listen != "127.0.0.1:9000" {
		t.Errorf("the admin's own lines were lost:\n%s", content)
	}
	if again, _ := initialise(t, home, Choices{}); len(again.Done) > 0 {
		t.Errorf("a further run did %q", again.Done)
	}

	other := t.TempDir()
	write(t, "online-mode=false\n", other, propertiesFile)
	if _, s = initialise(t, home, Choices{ServerDir: other}, "agent.trustOfflineNames"); s.RCONAddress != "" || s.TrustOfflineNames {
		t.Errorf("on another server: %+v", s)
	}
}

func TestTheSameCommandAgainMendsThePasswordAndKeepsTheModel(t *testing.T) {
	withoutKeys(t)
	dir, home := t.TempDir(), t.TempDir()
	choices := Choices{ServerDir: dir, Model: Model{Provider: "local", Name: "m", BaseURL: "http://127.0.0.1:1/v1/", Key: "env:KEY"}}
	write(t, "enable-rcon=true\nrcon.password=old\n", dir, propertiesFile)
	initialise(t, home, choices)
	write(t, rconOn, dir, propertiesFile)
	_, s := initialise(t, home, choices, "127.0.0.1:25575, but rcon.port is 25599")
	if password, _ := s.RCONPassword.Literal(); password.Reveal() != "a:b" {
		t.Errorf("the password is %s", password.Reveal())
	}

	write(t, `{"server.rconAddress": "127.0.0.1:25599", "server.rconPassword": "env:RCON"}`, home, settings.ServerFile)
	if _, s = initialise(t, home, choices); s.RCONPassword.String() != "env:RCON" {
		t.Errorf("the password's source became %s", s.RCONPassword)
	}
	for _, other := range []Model{{Provider: "openai"}, {Name: "n"}, {BaseURL: "http://127.0.0.1:2/v1"}, {Key: "env:OTHER"}, {Key: "plain"}} {
		if _, err := Init(home, Choices{Model: other}); !strings.Contains(fmt.Sprint(err), "has models already") {
			t.Errorf("%+v: %v", other, err)
		}
	}
}

func TestANewHomeGetsATokenAndAModelWhoseKeyStaysInTheEnvironment(t *testing.T) {
	withoutKeys(t)
	home := filepath.Join(t.TempDir(), "new")
	if _, s := initialise(t, home, Choices{}, "no model yet", "--server-dir"); s.BearerToken == nil {
		t.Error("there is no token")
	}
	t.Setenv("GEMINI_API_KEY", "hush")
	initialise(t, home, Choices{})
	content, _ := os.ReadFile(filepath.Join(home, models.FileName))
	if catalog, err := models.Load(home); err != nil || catalog.Default.Provider.Type != models.Gemini || !strings.Contains(string(content), "env:GEMINI_API_KEY") {
		t.Errorf("%s, %v", content, err)
	}
}

func TestAProvidersUsualKeyIsNotSentElsewhere(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "hush")
	home := t.TempDir()
	initialise(t, home, Choices{Model: Model{Provider: "openai", BaseURL: "http://127.0.0.1:1/v1"}})
	if content, _ := os.ReadFile(filepath.Join(home, models.FileName)); strings.Contains(string(content), "OPENAI") {
		t.Errorf("%s", content)
	}
}

func TestWhatIsRefusedWritesNothing(t *testing.T) {
	withoutKeys(t)
	for want, c := range map[string]struct {
		file, content string
		choices       Choices
	}{
		"server-config.json:1": {settings.ServerFile, `{"api.port": 0}`, Choices{}},
		"models.json:1":        {models.FileName, `{"providers": 1}`, Choices{}},
		"permissions.json:1":   {"permissions.json", `{"chats": 1}`, Choices{}},
		"workflows.json:1":     {"workflows.json", `{"workflows": 1}`, Choices{}},
		"chats.json:1":         {"chats.json", `{"privateChats": 1}`, Choices{}},
		"rcon.port":            {propertiesFile, "rcon.port=many", Choices{}},
		"no server to join":    {"other", "", Choices{Account: "Clay"}},
		"no default model":     {"other", "", Choices{Model: Model{Provider: "local"}}},
		"baseUrl":              {"other", "", Choices{Model: Model{BaseURL: "ollama", Name: "m"}}},
	} {
		home := t.TempDir()
		write(t, c.content, home, c.file)
		_, err := Init(home, c.choices)
		if files, _ := os.ReadDir(home); !strings.Contains(fmt.Sprint(err), want) || len(files) != 1 {
			t.Errorf("want %s, got %v with the files %v", want, err, files)
		}
	}
}
