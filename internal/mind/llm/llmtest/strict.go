package llmtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// plainName is what every provider takes as the name of a tool or of an argument, and as a call's id.
var plainName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

var imageTypes = []string{"image/png", "image/jpeg", "image/webp"}

// decode refuses unknown fields.
func decode(data []byte, v any) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	return dec.Decode(v)
}

func sign(values ...any) []byte {
	text, _ := json.Marshal(values) // They came as JSON.
	sum := sha256.Sum256(text)
	return sum[:]
}

// declare adds a tool to a request, if all three providers would take it.
func declare(req *llm.Request, name, description string, parameters json.RawMessage) error {
	if !plainName.MatchString(name) || slices.ContainsFunc(req.Tools, func(d tool.Definition) bool { return d.Name == name }) {
		return fmt.Errorf("invalid or repeated function %q", name)
	}
	var s schema
	if json.Unmarshal(parameters, &s) != nil || s.Type != "object" || s.Properties == nil || len(s.AnyOf)+len(s.OneOf)+len(s.AllOf) > 0 || !s.valid() {
		return fmt.Errorf("invalid schema for function %s: %s", name, parameters)
	}
	req.Tools = append(req.Tools, tool.Definition{Name: name, Description: description, Schema: parameters})
	return nil
}

type schema struct {
	Type       string
	Items      *schema
	Properties map[string]*schema
	Required   []string

	AnyOf, OneOf, AllOf []*schema
}

// UnmarshalJSON takes true as the schema that allows anything.
func (s *schema) UnmarshalJSON(data []byte) error {
	type plain schema
	if string(data) == "true" {
		return nil
	}
	return json.Unmarshal(data, (*plain)(s))
}

func (s *schema) valid() bool {
	if s == nil || s.Type != "" && !slices.Contains(strings.Fields("object array string integer number boolean"), s.Type) {
		return false
	}
	for name, property := range s.Properties {
		if !plainName.MatchString(name) || !property.valid() {
			return false
		}
	}
	undeclared := slices.ContainsFunc(s.Required, func(name string) bool { return s.Properties[name] == nil })
	return !undeclared && (s.Type != "array" || s.Items.valid())
}
