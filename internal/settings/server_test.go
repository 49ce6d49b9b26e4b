package settings

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestServerDefaultsAreThoseOfTheGeneratedFile(t *testing.T) {
	home := homeWith(t, ServerFile, ServerDefaults)
	generated, err := LoadServer(home)
	if err != nil {
		t.Fatal(err)
	}
	want := Server{
		Listen: "127.0.0.1:8787", CommandTimeout: 5 * time.Second, RequestTimeout: 30 * time.Second,
		MaxToolIterations: 8, MaxModelCallDepth: 3, MaxModelCallsPerRun: 8, ContextMaxMessages: 30, CommandPermissionLevel: 3,
		ReasonTemplates: []ReasonTemplate{{"default", "Default moderation reason", "Player {player} was moderated by {actor}. Reason: {input}. Time: {time}"}},
		Compaction:      Compaction{Auto: true, ThresholdTokens: 12_000, TargetTokens: 5000, KeepRecent: 4},
		Account:         "Golem", Search: Search{Backend: "duckduckgo", Key: generated.Search.Key}, RCONPassword: generated.RCONPassword,
	}
	absent, err := LoadServer(t.TempDir())
	absent.Search.Key, absent.RCONPassword = want.Search.Key, want.RCONPassword // which know their home
	if err != nil || !reflect.DeepEqual(generated, want) || !reflect.DeepEqual(absent, want) {
		t.Errorf("generated: %+v\nabsent: %+v, %v", generated, absent, err)
	}
}

func TestServerRanges(t *testing.T) {
	const open = 1 << 30
	for key, c := range map[string]struct {
		low, high int
		read      func(Server) int
	}{
		"api.port": {1, 65535, func(s Server) (port int) {
			_, _ = fmt.Sscanf(s.Listen, "127.0.0.1:%d", &port)
			return port
		}},
		"api.commandTimeoutMs":             {500, 30_000, func(s Server) int { return int(s.CommandTimeout.Milliseconds()) }},
		"openai.requestTimeoutMs":          {1000, 180_000, func(s Server) int { return int(s.RequestTimeout.Milliseconds()) }},
		"openai.maxToolIterations":         {-1, open, func(s Server) int { return s.MaxToolIterations }},
		"agent.contextMaxMessages":         {4, 200, func(s Server) int { return s.ContextMaxMessages }},
		"agent.compactAutoThresholdTokens": {512, 200_000, func(s Server) int { return s.Compaction.ThresholdTokens }},
		"agent.compactTargetTokens":        {128, 200_000, func(s Server) int { return s.Compaction.TargetTokens }},
		"agent.compactKeepRecentMessages":  {0, 64, func(s Server) int { return s.Compaction.KeepRecent }},
		"agent.maxModelCallDepth":          {-1, open, func(s Server) int { return s.MaxModelCallDepth }},
		"agent.maxModelCallsPerRun":        {-1, open, func(s Server) int { return s.MaxModelCallsPerRun }},
		"agent.commandPermissionLevel":     {0, 4, func(s Server) int { return s.CommandPermissionLevel }},
		"budget.run.tokens":                {0, open, func(s Server) int { return s.Budget.Run.Tokens }},
		"budget.day.tokens":                {0, open, func(s Server) int { return s.Budget.Day.Tokens }},
		"budget.run.usd":                   {0, 1e9, func(s Server) int { return int(s.Budget.Run.USD) }},
		"budget.day.usd":                   {0, 1e9, func(s Server) int { return int(s.Budget.Day.USD) }},
	} {
		for _, value := range []int{c.low - 1, c.low, c.high, c.high + 1} {
			s, err := LoadServer(homeWith(t, ServerFile, fmt.Sprintf("{\n%q: %d}", key, value)))
			if value >= c.low && (value <= c.high || c.high == open) {
				if err != nil || c.read(s) != value {
					t.Errorf("%s: %d was read as %d, %v", key, value, c.read(s), err)
				}
			} else if got := fmt.Sprint(err); !strings.Contains(got, ServerFile+":2") || !strings.Contains(got, key) {
				t.Errorf("%s: %d gave %v", key, value, err)
			}
		}
	}
}

func TestServerMistakesNameTheirKey(t *testing.T) {
	for content, want := range map[string]string{
		`"api.host": ""`:                                            "api.host",
		`"api": {"port": 1}`:                                        "api is not a key",
		`"openai.maxToolIterations": 0`:                             "openai.maxToolIterations",
		`"agent.autoCompactEnabled": 7`:                             "agent.autoCompactEnabled",
		`"agent.reasonTemplates": ["a=b", "no template"]`:           "agent.reasonTemplates[1]",
		`"agent.reasonTemplates": ["a b=c"]`:                        "bad key",
		`"agent.reasonTemplates": ["none=c"]`:                       "reserved",
		`"agent.reasonTemplates": ["a=b", "a|again=c"]`:             "repeats",
		`"server.rconAddress": "host"`:                              "server.rconPassword",
		`"server.rconAddress": "h:99999","server.rconPassword":"p"`: "server.rconAddress",
		`"search.backend": "bing"`:                                  "search.backend",
		`"search.backend": "brave"`:                                 "search.key",
		`"search.backend": "searxng"`:                               "search.url",

		`"agent.reasonTemplates": ["` + strings.Repeat("k", 33) + `=c"]`: "bad key",
	} {
		if _, err := LoadServer(homeWith(t, ServerFile, "{"+content+"}")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", content, err)
		}
	}
}

func TestServerTextsAndPaths(t *testing.T) {
	home := homeWith(t, ServerFile, `{"agent.reasonTemplates": ["cheat|Cheats=a=b|c {input}", "short={player}"], "server.dir": "..",
		"server.rconAddress": "::1", "server.rconPassword": "p", "agent.contextMaxMesages": 9}`)
	s, err := LoadServer(home)
	if err != nil || s.Dir != filepath.Dir(home) || s.RCONAddress != "[::1]:25575" ||
		!slices.Equal(s.ReasonTemplates, []ReasonTemplate{{"cheat", "Cheats", "a=b|c {input}"}, {"short", "", "{player}"}}) {
		t.Errorf("%+v, %v", s, err)
	}
	if len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], "agent.contextMaxMessages") {
		t.Errorf("warnings: %q", s.Warnings)
	}
}
