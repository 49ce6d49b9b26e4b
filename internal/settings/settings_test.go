package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/reflex"
)

func homeWith(t *testing.T, name, content string) string {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestPlayerSettings(t *testing.T) {
	defaults, err := LoadPlayer(t.TempDir())
	if _, tp := defaults.Commands.Allows("/tp 0 0 0"); err != nil || !tp || defaults.Reflexes != reflex.All() {
		t.Errorf("defaults: %+v, %v", defaults, err)
	}
	if _, op := defaults.Commands.Allows("op Golem"); op {
		t.Error("op is allowed by default")
	}
	p, err := LoadPlayer(homeWith(t, PlayerFile, "\ufeff{\r\n// mine\r\n\"AllowAllCommands\": true, \"reflexes\": {\"leave_fire\": false, \"eet\": false},}"))
	if _, op := p.Commands.Allows("op Golem"); err != nil || !op || p.Reflexes.LeaveFire || !p.Reflexes.Eat {
		t.Errorf("%+v, %v", p, err)
	}
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "did you mean eat") {
		t.Errorf("warnings: %q", p.Warnings)
	}
	for content, want := range map[string]string{
		`{"commandWhitelist": ["tp", "/(/"]}`: "commandWhitelist[1]", `{"viewDistance": 99}`: "viewDistance",
		`{"maxToolRounds": 0}`: "maxToolRounds", `{"reflexes": false}`: "reflexes",
	} {
		if _, err := LoadPlayer(homeWith(t, PlayerFile, content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestPlaceholderTokenOpensNothing(t *testing.T) {
	s, err := LoadServer(homeWith(t, ServerFile, `{"api.bearerToken": "change-me"}`))
	if err != nil || s.BearerToken != nil || s.Listen != "127.0.0.1:8787" {
		t.Errorf("%+v, %v", s, err)
	}
	s, err = LoadServer(homeWith(t, ServerFile, `{"api.bearerToken": "long", "api.host": "::1", "api.port": 9}`))
	if err != nil || s.BearerToken == nil || s.Listen != "[::1]:9" {
		t.Errorf("%+v, %v", s, err)
	}
	if _, err := LoadServer(homeWith(t, ServerFile, `{"api.bearerToken": " "}`)); err == nil {
		t.Error("an empty token was taken")
	}
}
