package setup

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

// Model is the first model of a home. What is empty comes from the provider's preset.
type Model struct{ Provider, Name, BaseURL, Key string }

type preset struct{ alias, kind, baseURL, variable, model string }

var presets = []preset{
	{"openai", "openai", "https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-4.1-mini"},
	{"anthropic", "anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", "claude-sonnet-4-5"},
	{"gemini", "gemini", "https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY", "gemini-2.5-flash"},
	{"openrouter", "openai", openRouterURL, "OPENROUTER_API_KEY", ""},
	{"local", "openai", "http://127.0.0.1:11434/v1", "", ""},
}

// presetFor takes the provider that was named, else a local one for an address, else the first whose key is
// in the environment.
func presetFor(m Model) (preset, bool) {
	if m.Provider == "" && m.BaseURL != "" {
		m.Provider = "local"
	}
	i := slices.IndexFunc(presets, func(p preset) bool {
		return p.alias == m.Provider || m.Provider == "" && m.Key == "" && p.model != "" && os.Getenv(p.variable) != ""
	})
	return presets[max(i, 0)], i >= 0
}

// describes reports whether all that was asked for is so already, as when a command is given again.
func (m Model) describes(has *models.Model) bool {
	key := secret.Parse(m.Key, "")
	asked, _ := key.Literal()
	held, _ := has.Provider.APIKey.Literal()
	return cmp.Or(m.Provider, has.Provider.Alias) == has.Provider.Alias && cmp.Or(m.Name, has.Upstream) == has.Upstream &&
		(m.BaseURL == "" || strings.TrimRight(m.BaseURL, "/") == strings.TrimRight(has.Provider.BaseURL, "/")) &&
		(m.Key == "" || key.String() == has.Provider.APIKey.String() && asked.Reveal() == held.Reveal())
}

func (r *Report) chooseModel(m Model) error {
	path := filepath.Join(r.Home, models.FileName)
	p, found := presetFor(m)
	switch catalog, err := models.Load(r.Home); {
	case err == nil && !m.describes(catalog.Default):
		return fault.New(fault.BadArgument, "%s has models already", path).WithHint("edit it, or remove it first")
	case err == nil:
		r.Advice = append(r.Advice, catalog.Warnings...)
		return nil
	case !fault.Is(err, fault.NotFound):
		return err
	case !found && m == Model{}:
		r.advise("There is no model yet. Run `golem init --provider NAME`, or edit %s. An MCP client brings its own.", path)
		return nil
	case !found:
		return fault.New(fault.BadArgument, "the model's provider is not known").WithHint("give --provider openai, anthropic, gemini, openrouter or local")
	case m.Name == "" && p.model == "":
		return fault.New(fault.BadArgument, "the provider %s has no default model", p.alias).WithHint("name one with --model")
	}
	// A provider's usual key is not for an address that is someone else's.
	if m.Key == "" && p.variable != "" && m.BaseURL == "" {
		if m.Key = "env:" + p.variable; os.Getenv(p.variable) == "" {
			r.advise("Set %s before Golem starts.", p.variable)
		}
	}
	type object = map[string]any
	key, name := p.alias+".default", cmp.Or(m.Name, p.model)
	content, _ := json.MarshalIndent(object{ // strings always encode
		"defaultModelKey": key,
		"providers":       []object{{"alias": p.alias, "type": p.kind, "baseUrl": cmp.Or(m.BaseURL, p.baseURL), "apiKey": m.Key}},
		"models":          []object{{"key": key, "upstreamModel": name}},
	}, "", "  ")
	file, err := configfile.Parse(path, content)
	if err == nil {
		_, err = models.Read(file, r.Home)
	}
	if err != nil {
		return err
	}
	r.did("Wrote %s, with %s of %s.", models.FileName, name, p.alias)
	return configfile.Replace(path, append(content, '\n'))
}
