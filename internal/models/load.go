package models

import (
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

// FileName is the catalog's name in the home folder.
const FileName = "models.json"

// Example is the least that makes a working file.
const Example = `{"defaultModelKey":"openai.default",` +
	`"providers":[{"alias":"openai","type":"openai","baseUrl":"https://api.openai.com/v1","apiKey":"env:OPENAI_API_KEY"}],` +
	`"models":[{"key":"openai.default","upstreamModel":"gpt-4.1-mini"}]}`

// Starter is a new home's file, for a person to fill in. Until then it counts as missing.
const Starter = `{
  "defaultModelKey": "openai.default",
  "providers": [
    {"alias": "openai", "type": "openai", "baseUrl": "https://api.openai.com/v1", "apiKey": "change-me"}
  ],
  "models": [
    {"key": "openai.default", "description": "General model", "upstreamModel": "gpt-4.1-mini"}
  ]
}
`

// The limits of the web tools, for a model that sets none.
const (
	DefaultNetworkTimeout          = 12 * time.Second
	DefaultNetworkMaxResponseBytes = 512 << 10
)

const (
	maxEntries = 2000
	maxPrice   = 100_000
)

// Load reads models.json from the home folder. A missing file is a [fault.NotFound].
func Load(home string) (*Catalog, error) {
	path := filepath.Join(home, FileName)
	file, err := configfile.Read(path)
	if fault.Is(err, fault.NotFound) {
		return nil, fault.From(err).WithHint("create it, for example as %s", Example)
	}
	if err != nil {
		return nil, err
	}
	if file.Is(Starter) {
		return nil, fault.New(fault.NotFound, "%s has no model of yours yet", path).WithHint("give it an apiKey, or run `golem init --provider NAME`")
	}
	return Read(file, home)
}

// Read is [Load] for a file that is at hand.
func Read(file *configfile.File, home string) (*Catalog, error) {
	root := file.Root()
	providers := map[string]*Provider{}
	for _, node := range entries(root.Field("providers"), "alias, type, baseUrl and apiKey") {
		p := readProvider(node, home)
		if providers[strings.ToLower(p.Alias)] != nil {
			node.Field("alias").Refuse("give each provider its own", "repeats %q", p.Alias)
		}
		providers[strings.ToLower(p.Alias)] = p
	}
	c := &Catalog{}
	for _, node := range entries(root.Field("models"), "key and upstreamModel") {
		m := readModel(node, providers)
		if c.byKey(m.Key) != nil {
			node.Field("key").Refuse("give each model its own", "repeats %q", m.Key)
		}
		c.Models = append(c.Models, m)
	}
	c.Default = c.readChoice(root.Field("defaultModelKey").Required("set it to one of " + keys(c.Models)))
	c.Compact = c.Default
	if node := root.Field("compactModelKey"); node.Text("") != "" {
		c.Compact = c.readChoice(node)
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	c.Warnings = file.Warnings()
	return c, nil
}

func entries(list configfile.Node, fields string) []configfile.Node {
	hint := "list at least one entry with " + fields
	items := list.Required(hint).Items()
	if len(items) == 0 {
		list.Refuse(hint, "is empty")
	}
	if len(items) > maxEntries {
		list.Refuse("keep those that you use", "has more than %d entries", maxEntries)
		return nil
	}
	return items
}

// name reads a required, single line of text.
func name(node configfile.Node, hint string) string {
	text := node.Required(hint).Text("")
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
		node.Refuse(hint, "must be one line of text, and not empty")
	}
	return text
}

func (c *Catalog) readChoice(node configfile.Node) *Model {
	m := c.byKey(node.Text(""))
	if m == nil {
		node.Refuse("use one of "+keys(c.Models), "is %q, which is no model's key", node.Text(""))
	}
	return m
}

func readProvider(node configfile.Node, home string) *Provider {
	alias := node.Field("alias")
	p := &Provider{Alias: name(alias, `name the provider, such as "openai"`)}
	if strings.Contains(p.Alias, ".") {
		alias.Refuse("a dot separates it from the model in a key, so use - or _", "must not contain a dot")
	}
	p.Type = readType(node.Field("type"))
	p.BaseURL = readBaseURL(node.Field("baseUrl"))
	key := node.Field("apiKey").Required(`give the key, "env:NAME" or "file:PATH", or "" for a server that needs none`)
	p.APIKey = secret.Parse(key.Text(""), home)
	p.Timeout = milliseconds(node.Field("timeoutMs").Int(0, 1000, 180_000))
	p.Headers = readHeaders(node.Field("headers"), home)
	return p
}

func readType(node configfile.Node) Type {
	const hint = "use openai, openai-compatible, anthropic, gemini, google or decisions"
	given := name(node, hint)
	switch strings.ToLower(given) {
	case "openai", "openai-compatible":
		return OpenAI
	case "anthropic":
		return Anthropic
	case "gemini", "google":
		return Gemini
	case "decisions":
		return Decisions
	}
	node.Refuse(hint+`; Ollama, llama.cpp, OpenRouter and DeepSeek are all "openai"`, "is %q, which is no provider type", given)
	return ""
}

func readBaseURL(node configfile.Node) string {
	const hint = `write it like "https://api.openai.com/v1" or "http://127.0.0.1:8080/v1"`
	text := name(node, hint)
	switch u, err := url.Parse(text); {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		node.Refuse(hint, "is not an http or https address")
	case u.User != nil:
		node.Refuse("put them in apiKey or headers, which are kept out of messages", "holds credentials")
	}
	return text
}

func readHeaders(node configfile.Node, home string) map[string]secret.Source {
	headers := map[string]secret.Source{}
	for key, value := range node.Members() {
		if key == "" || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) }) {
			node.Refuse(`write each as "X-Name": "value"`, "has a name that HTTP does not allow")
			break
		}
		key = http.CanonicalHeaderKey(key)
		if _, twice := headers[key]; twice {
			value.Refuse("keep one of them", "is given twice")
		}
		if value.Present() {
			headers[key] = secret.Parse(value.Text(""), home)
		}
	}
	return headers
}

func readModel(node configfile.Node, providers map[string]*Provider) *Model {
	const keyHint = `write it as providerAlias.modelAlias, such as "openai.default"`
	key := node.Field("key")
	m := &Model{Key: name(key, keyHint)}
	prefix, rest, _ := strings.Cut(m.Key, ".")
	if prefix == "" || rest == "" {
		key.Refuse(keyHint, "is %q, which does not name both a provider and a model", m.Key)
	}
	if m.Provider = providers[strings.ToLower(prefix)]; m.Provider == nil {
		key.Refuse("start it with one of "+strings.Join(slices.Sorted(maps.Keys(providers)), ", "), "starts with %q, which is no provider's alias", prefix)
	}
	if alias := node.Field("providerAlias"); alias.Text("") != "" && !strings.EqualFold(alias.Text(""), prefix) {
		alias.Refuse("make them agree, or leave providerAlias out", "is %q, but the key starts with %q", alias.Text(""), prefix)
	}
	m.Upstream = name(node.Field("upstreamModel"), `give the provider's name for the model, such as "gpt-4.1-mini"`)
	m.Description = node.Field("description").Text("")
	m.ReasoningLevel = strings.ToLower(node.Field("reasoningLevel").Text(""))
	m.Vision = node.Field("enableVision").Bool(false)
	m.NetworkTimeout = milliseconds(node.Field("networkTimeoutMs").Int(int(DefaultNetworkTimeout.Milliseconds()), 1000, 120_000))
	m.NetworkMaxResponseBytes = node.Field("networkMaxResponseBytes").Int(DefaultNetworkMaxResponseBytes, 4<<10, 4<<20)
	if price := node.Field("price"); price.Present() {
		const hint = "give both input and output, in dollars a million tokens"
		m.Price = &Price{
			Input:  price.Field("input").Required(hint).Float(0, 0, maxPrice),
			Output: price.Field("output").Required(hint).Float(0, 0, maxPrice),
		}
	}
	return m
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
