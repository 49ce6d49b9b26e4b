package models

import (
	_ "embed"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

//go:embed testdata/models.json
var sample string

func parse(text string) (*Catalog, error) {
	file, err := configfile.Parse(FileName, []byte(text))
	if err != nil {
		return nil, err
	}
	return Read(file, "")
}

func edit(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func TestEveryFieldAndDefaultHoweverTheFileWasSaved(t *testing.T) {
	planner := &Model{
		Key: "openai.default", Upstream: "gpt-4.1-mini", Description: "规划 planner", ReasoningLevel: "medium", Vision: true,
		NetworkTimeout: 5 * time.Second, NetworkMaxResponseBytes: 4096, Price: &Price{0.4, 1.6},
		Provider: &Provider{
			Alias: "openai", Type: OpenAI, BaseURL: "https://models.example/v1", APIKey: secret.Parse("sk-canary", ""),
			Timeout: 45 * time.Second, Headers: map[string]secret.Source{"X-Client-Name": secret.Parse("golem", "")},
		},
	}
	small := &Model{
		Key: "claude.small", Upstream: "haiku", NetworkTimeout: 12 * time.Second, NetworkMaxResponseBytes: 524288,
		Provider: &Provider{
			Alias: "claude", Type: Anthropic, BaseURL: "https://claude.example/v1",
			APIKey: secret.Parse("env:GOLEM_TEST_UNSET", ""), Headers: map[string]secret.Source{},
		},
	}
	want := &Catalog{Default: planner, Compact: small, Models: []*Model{planner, small}}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":           sample,
		"BOM and CRLF":    "\ufeff" + edit("\n", "\r\n"),
		"UTF-16":          wide,
		"comments":        "// mine\n" + edit(`1.6}`, `1.6,}, /* dollars */ "_note": 1`) + "// end",
		"letter case":     edit("baseUrl", "baseURL", "apiKey", "api_key", `"anthropic"`, `"Anthropic"`, `Key": "openai.`, `Key": "OpenAI.`),
		"quoted and null": edit("45000", `"45000"`, "true", `"true"`, "4096", "4096.0", `"haiku"`, `" haiku ", "price": null`),
	} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsNameLineFieldAndFix(t *testing.T) {
	for _, c := range [][3]string{
		{`"defaultModelKey": "openai.default",`, ``, `1: defaultModelKey is missing; set it to one of openai.default, claude.small`},
		{`Key": "claude.small"`, `Key": "claude.big"`, `3: compactModelKey is "claude.big", which is no model's key; use one of`},
		{`"providers": [`, `"providers": [], "old": [`, `4: providers is empty; list at least one`},
		{`"models": [`, `"models": {}, "old": [`, `16: models must be a list`},
		{`"alias": "g"`, `"alias": "g.x"`, `14: providers[2].alias must not contain a dot`},
		{`"alias": "g"`, `"alias": "Claude"`, `14: providers[2].alias repeats "Claude"`},
		{`"google"`, `"ollama"`, `14: providers[2].type is "ollama", which is no provider type; use openai,`},
		{`https://models.example/v1`, `localhost:8080`, `8: providers[0].baseUrl is not an http or https address`},
		{`https://models`, `https://me:canary@models`, `8: providers[0].baseUrl holds credentials`},
		{`"apiKey": "sk-canary",`, ``, `5: providers[0].apiKey is missing`},
		{`"sk-canary"`, `["sk-canary"]`, `9: providers[0].apiKey must be text`},
		{`"timeoutMs": 45000`, `"APIKEY": "canary"`, `10: providers[0].APIKEY is also given on line 9; keep one`},
		{`45000`, `999`, `10: providers[0].timeoutMs is out of range at 999; use a number from 1000 to 180000`},
		{`45000`, `"45s"`, `10: providers[0].timeoutMs must be a number`},
		{`45000`, `1000.5`, `10: providers[0].timeoutMs must be a whole number`},
		{`X-Client-Name`, `Authorization: canary`, `11: providers[0].headers has a name that HTTP does not allow`},
		{`"key": "claude.small"`, `"key": "small"`, `27: models[1].key is "small", which does not name both`},
		{`"key": "claude.small"`, `"key": "x.small"`, `27: models[1].key starts with "x", which is no provider's alias; start it with one of claude, g, openai`},
		{`"claude.small", "providerAlias": "claude"`, `"openai.default"`, `27: models[1].key repeats`},
		{`"providerAlias": "claude"`, `"providerAlias": "g"`, `27: models[1].providerAlias is "g", but the key starts with "claude"`},
		{`"haiku"`, `""`, `27: models[1].upstreamModel must be one line`},
		{`true`, `"sure"`, `22: models[0].enableVision must be a boolean`},
		{`: 5000`, `: 120001`, `23: models[0].networkTimeoutMs is out of range at 120001; use a number from 1000 to 120000`},
		{`4096`, `4095`, `24: models[0].networkMaxResponseBytes is out of range at 4095; use a number from 4096 to 4194304`},
		{`, "output": 1.6`, ``, `25: models[0].price.output is missing`},
		{`0.4`, `-1`, `25: models[0].price.input is out of range`},
	} {
		_, err := parse(edit(c[0], c[1]))
		if err == nil {
			t.Errorf("%s was accepted", c[1])
		} else if line := fault.From(err).Line(); !strings.HasPrefix(line, "models.json:"+c[2]) || strings.Contains(line, "canary") {
			t.Errorf("got  %s\nwant %s", line, c[2])
		}
	}
}

func TestMisspeltFieldIsWarnedOf(t *testing.T) {
	c, err := parse(edit("enableVision", "enableVison"))
	want := []string{"models.json:22: models[0].enableVison is not a known field and is ignored; did you mean enableVision?"}
	if err != nil || !reflect.DeepEqual(c.Warnings, want) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestMissingFileGivesAnExampleThatLoads(t *testing.T) {
	home := t.TempDir()
	_, err := Load(home)
	line := fault.From(err).Line()
	if err := os.WriteFile(filepath.Join(home, "models.json"), []byte(line[strings.Index(line, "{"):]), 0o600); err != nil {
		t.Fatal(err)
	}
	if c, err := Load(home); err != nil || c.Compact != c.Default || strings.Contains(line, "\n") {
		t.Errorf("%s: %v", line, err)
	}
}

func TestFindByKeyOrUpstreamName(t *testing.T) {
	c, err := Load("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"": "openai.default", "Claude.Small": "claude.small", "haiku": "claude.small"} {
		if m, err := c.Find(name); err != nil || m.Key != want {
			t.Errorf("%q gave %v, %v", name, m, err)
		}
	}
	if _, err := c.Find("other"); !fault.Is(err, fault.NotFound) {
		t.Error(err)
	}
	if cost := c.Default.Price.Cost(5_000_000, 2_500_000); cost != 6 {
		t.Errorf("cost = %v", cost)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample)
	f.Add(Example + " // note")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parse(text)
		if err != nil {
			if line := fault.From(err).Line(); !strings.HasPrefix(line, "models.json") || strings.Contains(line, "\n") {
				t.Fatalf("not one line about the file: %q", line)
			}
		} else if c.Default.Provider == nil || c.Compact.Provider == nil {
			t.Fatal("a model has no provider")
		}
	})
}
