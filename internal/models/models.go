// Package models reads models.json: the providers that Golem may call and the models that they serve.
package models

import (
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

// Catalog is a valid models.json. It is not changed after loading.
type Catalog struct {
	// Default answers when no other model is asked for, and Compact summarises long conversations.
	Default, Compact *Model
	Models           []*Model
	// Warnings are lines about fields that were ignored, for the front end to show once.
	Warnings []string
}

// Type is the API that a provider speaks.
type Type string

const (
	OpenAI    Type = "openai"
	Anthropic Type = "anthropic"
	Gemini    Type = "gemini"
	// Decisions serves models that pick one of several options and write no text.
	Decisions Type = "decisions"
)

// The upstream names of the models that plan and choose in a run, unless others are named.
const (
	UsualPlanner = "openai/gpt-6-astra"
	UsualChooser = "typesafe/jev-1.13"
)

// Provider is a service and the means to call it. Its secrets are fetched only when it is used.
type Provider struct {
	Alias   string
	Type    Type
	BaseURL string
	APIKey  secret.Source
	// Timeout is zero when the file leaves it to the global setting.
	Timeout time.Duration
	Headers map[string]secret.Source
}

// Model is one model of a provider.
type Model struct {
	// Key is Golem's name for it, providerAlias.modelAlias, and Upstream is the provider's.
	Key, Upstream  string
	Provider       *Provider
	Description    string
	ReasoningLevel string
	Vision         bool
	// NetworkTimeout and NetworkMaxResponseBytes bound the web tools that this model calls.
	NetworkTimeout          time.Duration
	NetworkMaxResponseBytes int
	// Price is nil when the file gives none.
	Price *Price
}

// Price is in dollars a million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

// Cost returns the dollars that so many tokens cost.
func (p Price) Cost(input, output int) float64 {
	return (p.Input*float64(input) + p.Output*float64(output)) / 1e6
}

// Find returns the model with the given key, in any letter case, or else the only one with that
// upstream name. The empty name is the default model.
func (c *Catalog) Find(name string) (*Model, error) {
	if name == "" {
		return c.Default, nil
	}
	if m := c.byKey(name); m != nil {
		return m, nil
	}
	matches := slices.DeleteFunc(slices.Clone(c.Models), func(m *Model) bool { return !strings.EqualFold(m.Upstream, name) })
	switch len(matches) {
	case 0:
		return nil, fault.New(fault.NotFound, "%s has no model %q", FileName, name).WithHint("use one of %s", keys(c.Models))
	case 1:
		return matches[0], nil
	}
	return nil, fault.New(fault.BadArgument, "%s has several models called %q", FileName, name).WithHint("use one of %s", keys(matches))
}

func (c *Catalog) byKey(key string) *Model {
	if i := slices.IndexFunc(c.Models, func(m *Model) bool { return strings.EqualFold(m.Key, key) }); i >= 0 {
		return c.Models[i]
	}
	return nil
}

func keys(models []*Model) string {
	names := make([]string, len(models))
	for i, m := range models {
		names[i] = m.Key
	}
	return strings.Join(names, ", ")
}
