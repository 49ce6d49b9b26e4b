package llmtest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

var (
	toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	dataURL  = regexp.MustCompile(`^data:(image/(?:png|jpeg|gif|webp));base64,(.+)$`)
)

type wireRequest struct {
	Model           string
	Stream          bool
	ReasoningEffort string `json:"reasoning_effort"`
	StreamOptions   struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Messages []wireMessage
	Tools    []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
}

type wireMessage struct {
	Role       string
	Content    json.RawMessage
	Reasoning  string `json:"reasoning_content"`
	ToolCallID string `json:"tool_call_id"`
	ToolCalls  []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

func readRequest(body []byte, reasoning map[string]string) (req llm.Request, wantsUsage bool, err error) {
	var wire wireRequest
	dec := json.NewDecoder(bytes.NewReader(body))
	dec.DisallowUnknownFields()
	switch err := dec.Decode(&wire); {
	case err != nil:
		return req, false, err
	case wire.Model == "" || len(wire.Messages) == 0 || !wire.Stream:
		return req, false, errors.New("model, messages and stream are required")
	case wire.Tools != nil && (len(wire.Tools) == 0 || len(wire.Tools) > 128):
		return req, false, errors.New("tools must have 1 to 128 entries")
	}
	for _, t := range wire.Tools {
		f := t.Function
		if t.Type != "function" || !toolName.MatchString(f.Name) || slices.ContainsFunc(req.Tools, func(d tool.Definition) bool { return d.Name == f.Name }) {
			return req, false, fmt.Errorf("invalid or repeated function %q", f.Name)
		}
		var s schema
		if err := json.Unmarshal(f.Parameters, &s); err != nil || s.Type != "object" || s.Properties == nil || !s.valid() {
			return req, false, fmt.Errorf("invalid schema for function %s: %s", f.Name, f.Parameters)
		}
		req.Tools = append(req.Tools, tool.Definition{Name: f.Name, Description: f.Description, Schema: f.Parameters})
	}
	for i, w := range wire.Messages {
		switch m, err := w.read(reasoning); {
		case err != nil:
			return req, false, fmt.Errorf("messages[%d]: %w", i, err)
		case m.Role == "system" && i == 0:
			req.System = m.Text
		case m.Role == llm.User || m.Role == llm.Assistant || m.Role == llm.Tool:
			req.Messages = append(req.Messages, m)
		default:
			return req, false, fmt.Errorf("messages[%d]: the role %q is not allowed here", i, m.Role)
		}
	}
	return req, wire.StreamOptions.IncludeUsage, checkPairs(req.Messages)
}

func (w wireMessage) read(reasoning map[string]string) (llm.Message, error) {
	m := llm.Message{Role: llm.Role(w.Role), Reasoning: w.Reasoning, CallID: w.ToolCallID}
	for _, c := range w.ToolCalls {
		if c.Type != "function" || c.Function.Name == "" || !json.Valid([]byte(c.Function.Arguments)) {
			return m, fmt.Errorf("the call %q is malformed", c.ID)
		}
		if sent := reasoning[c.ID]; sent != "" && sent != w.Reasoning {
			return m, errors.New("reasoning_content must be passed back")
		}
		m.Calls = append(m.Calls, llm.Call{ID: c.ID, Name: c.Function.Name, Arguments: c.Function.Arguments})
	}
	if w.Content == nil || string(w.Content) == "null" {
		if len(m.Calls) == 0 {
			return m, errors.New("content is required")
		}
		return m, nil
	}
	if json.Unmarshal(w.Content, &m.Text) == nil {
		return m, nil
	}
	return m, readParts(w.Content, &m)
}

func readParts(content json.RawMessage, m *llm.Message) error {
	var parts []struct {
		Type, Text string
		Image      struct{ URL string } `json:"image_url"`
	}
	if err := json.Unmarshal(content, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		if part.Type == "text" {
			m.Text += part.Text
			continue
		}
		match := dataURL.FindStringSubmatch(part.Image.URL)
		if match == nil || m.Role != llm.User {
			return errors.New("an image must be a data URL in a user's message")
		}
		data, err := base64.StdEncoding.DecodeString(match[2])
		if err != nil {
			return err
		}
		m.Images = append(m.Images, tool.Image{MIME: match[1], Data: data})
	}
	return nil
}

type schema struct {
	Type       string
	Items      *schema
	Properties map[string]*schema
	Required   []string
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
	for _, property := range s.Properties {
		if !property.valid() {
			return false
		}
	}
	undeclared := slices.ContainsFunc(s.Required, func(name string) bool { return s.Properties[name] == nil })
	return !undeclared && (s.Type != "array" || s.Items.valid())
}
