package llmtest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// openAI is the Chat Completions API, with DeepSeek's demand that reasoning comes back.
type openAI struct {
	// reasoning is what came with each call, by its id.
	reasoning map[string]string
}

var dataURL = regexp.MustCompile(`^data:(image/(?:png|jpeg|gif|webp));base64,(.+)$`)

func (*openAI) route() (base, path string) { return "/v1", "/chat/completions" }

func (*openAI) checkKey(h http.Header) (int, string) {
	if given := h.Get("Authorization"); given != "Bearer "+APIKey {
		return http.StatusUnauthorized, "Incorrect API key provided: " + given
	}
	return 0, ""
}

func (*openAI) failure(_ int, message string) event {
	return event{data: object{"error": object{"message": message, "type": "invalid_request_error"}}}
}

type chatRequest struct {
	Model           string
	Stream          bool
	ReasoningEffort string `json:"reasoning_effort"`
	StreamOptions   struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	ResponseFormat *struct{ Type string } `json:"response_format"`
	Messages       []chatMessage
	Tools          []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
}

type chatMessage struct {
	Role       string
	Content    json.RawMessage
	Reasoning  string `json:"reasoning_content"`
	ToolCallID string `json:"tool_call_id"`
	ToolCalls  []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

func (o *openAI) read(_ *http.Request, body []byte) (req llm.Request, _ replier, err error) {
	var wire chatRequest
	switch err := decode(body, &wire); {
	case err != nil:
		return req, nil, err
	case wire.Model == "" || len(wire.Messages) == 0 || !wire.Stream:
		return req, nil, errors.New("model, messages and stream are required")
	case wire.Tools != nil && (len(wire.Tools) == 0 || len(wire.Tools) > 128):
		return req, nil, errors.New("tools must have 1 to 128 entries")
	}
	if req.JSON = wire.ResponseFormat != nil; req.JSON {
		messages, _ := json.Marshal(wire.Messages) // They came as JSON.
		if wire.ResponseFormat.Type != "json_object" || !bytes.Contains(bytes.ToLower(messages), []byte("json")) {
			return req, nil, errors.New("response_format must be json_object, and the messages must contain the word json")
		}
	}
	for _, t := range wire.Tools {
		f := t.Function
		if t.Type != "function" {
			return req, nil, fmt.Errorf("tool %s is no function", f.Name)
		}
		if err := declare(&req, f.Name, f.Description, f.Parameters); err != nil {
			return req, nil, err
		}
	}
	for i, w := range wire.Messages {
		switch m, err := w.read(o.reasoning); {
		case err != nil:
			return req, nil, fmt.Errorf("messages[%d]: %w", i, err)
		case m.Role == "system" && i == 0:
			req.System = m.Text
		case m.Role == llm.User || m.Role == llm.Assistant || m.Role == llm.Tool:
			req.Messages = append(req.Messages, m)
		default:
			return req, nil, fmt.Errorf("messages[%d]: the role %q is not allowed here", i, m.Role)
		}
	}
	return req, func(step Step) []event { return o.reply(step, wire.StreamOptions.IncludeUsage) }, checkPairs(req.Messages)
}

func (w chatMessage) read(reasoning map[string]string) (llm.Message, error) {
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

func (o *openAI) reply(step Step, wantsUsage bool) (events []event) {
	send := func(usage any, choices ...object) {
		events = append(events, event{data: object{"id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": append([]object{}, choices...), "usage": usage}})
	}
	delta := func(d object) { send(nil, object{"index": 0, "delta": d, "finish_reason": nil}) }

	delta(object{"role": "assistant", "content": ""})
	for piece := range pieces(step.Reasoning) {
		delta(object{"content": nil, "reasoning_content": piece})
	}
	for piece := range pieces(step.Text) {
		delta(object{"content": piece})
	}
	finish := "stop"
	for i, call := range step.Calls {
		finish, o.reasoning[call.ID] = "tool_calls", step.Reasoning
		delta(object{"tool_calls": []object{{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": ""}}}})
		for piece := range pieces(call.Arguments) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}})
		}
	}
	switch {
	case step.unfinished():
		return events
	case step.Stop == llm.Length:
		finish = "length"
	case step.Stop == llm.Filtered:
		finish = "content_filter"
	}
	send(nil, object{"index": 0, "delta": object{}, "finish_reason": finish})
	if u := step.Usage; wantsUsage {
		send(object{
			"prompt_tokens": u.Input, "completion_tokens": u.Output, "total_tokens": u.Input + u.Output,
			"prompt_tokens_details": object{"cached_tokens": u.Cached}, "completion_tokens_details": object{"reasoning_tokens": u.Reasoning},
		})
	}
	return append(events, event{data: "[DONE]"})
}
