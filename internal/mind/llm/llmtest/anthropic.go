package llmtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	maxCacheMarks     = 4
	minThinkingBudget = 1024
)

// anthropic is the Messages API. A signature holds only for its thought, after the very messages that came
// before it. It is stricter than the real one in refusing the loss of any thought that could have been sent.
type anthropic struct {
	// thought has the digest of each conversation whose next reply had thinking, with that reply's first call.
	thought map[string]bool
	// signed has the signatures that were given.
	signed map[string]bool
}

type messagesRequest struct {
	Model     string
	MaxTokens int `json:"max_tokens"`
	Stream    bool
	System    []block
	Thinking  struct {
		Type   string
		Budget int `json:"budget_tokens"`
	}
	Output struct{ Effort string } `json:"output_config"`
	Tools  []struct {
		Name, Description string
		Schema            json.RawMessage `json:"input_schema"`
	}
	Messages []struct {
		Role    llm.Role
		Content []block
	}
}

type block struct {
	Type, Text, Thinking, ID, Name string
	Signature                      []byte
	Input                          object
	ToolUseID                      string `json:"tool_use_id"`
	IsError                        bool   `json:"is_error"`
	Content                        []block
	Source                         struct {
		Type      string
		MediaType string `json:"media_type"`
		Data      []byte
	}
	Cache *struct{ Type string } `json:"cache_control"`
}

func (*anthropic) route() (base, path string) { return "/v1", "/messages" }

func (*anthropic) checkKey(h http.Header) (int, string) {
	if h.Get("X-Api-Key") != APIKey {
		return http.StatusUnauthorized, "invalid x-api-key"
	}
	return 0, ""
}

func (*anthropic) failure(status int, message string) event {
	kinds := map[int]string{401: "authentication_error", 402: "billing_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error"}
	return event{"error", object{"type": "error", "error": object{"type": cmp.Or(kinds[status], "invalid_request_error"), "message": message}}}
}

func (a *anthropic) read(r *http.Request, body []byte) (req llm.Request, _ replier, err error) {
	var wire messagesRequest
	if err := decode(body, &wire); err != nil {
		return req, nil, err
	}
	if r.Header.Get("Anthropic-Version") == "" || bytes.Count(body, []byte(`"cache_control":`)) > maxCacheMarks {
		return req, nil, errors.New("anthropic-version is required, and at most 4 blocks may have cache_control")
	}
	if err := wire.check(); err != nil {
		return req, nil, err
	}
	for _, b := range wire.System {
		req.System += b.Text
	}
	for _, t := range wire.Tools {
		if err := declare(&req, t.Name, t.Description, t.Schema); err != nil {
			return req, nil, err
		}
	}
	for i, m := range wire.Messages {
		if err := a.readTurn(&req, wire.Model, m.Role, m.Content); err != nil {
			return req, nil, fmt.Errorf("messages.%d: %w", i, err)
		}
	}
	if wire.Thinking.Type == "enabled" && !beganWithThought(req.Messages) {
		return req, nil, errors.New("when `thinking` is enabled, a final `assistant` message must start with a thinking block")
	}
	prefix := sign(wire.Model, req)
	return req, func(step Step) []event { return a.reply(step, prefix) }, checkPairs(req.Messages)
}

func (w messagesRequest) check() error {
	switch n := len(w.Messages); {
	case w.Model == "" || w.MaxTokens < 1 || n == 0 || !w.Stream:
		return errors.New("model, max_tokens, messages and stream are required")
	case w.Messages[0].Role != llm.User || w.Messages[n-1].Role != llm.User:
		return errors.New("the conversation must start and end with a user message")
	case w.Model == OlderModel && (w.Thinking.Type == "adaptive" || w.Output.Effort != ""):
		return errors.New("adaptive thinking is not supported on this model")
	case !slices.Contains([]string{"", "low", "medium", "high", "xhigh", "max"}, w.Output.Effort):
		return errors.New("output_config.effort: unknown value")
	case w.Thinking.Type == "enabled" && (w.Thinking.Budget < minThinkingBudget || w.Thinking.Budget >= w.MaxTokens):
		return errors.New("thinking.budget_tokens must be at least 1024, and less than max_tokens")
	}
	return nil
}

// beganWithThought reports whether the rounds of calls that end a history, if any do, began with thinking.
func beganWithThought(history []llm.Message) bool {
	began := true
	for _, m := range slices.Backward(history) {
		if m.Role == llm.Assistant && len(m.Calls) == 0 {
			break
		} else if m.Role == llm.Assistant {
			began = m.Reasoning != ""
		}
	}
	return began
}

func (a *anthropic) readTurn(req *llm.Request, model string, role llm.Role, content []block) error {
	if len(content) == 0 || role != llm.User && role != llm.Assistant {
		return errors.New("a message needs content, and the role user or assistant")
	}
	prefix, said := sign(model, *req), llm.Message{Role: role}
	for i, b := range content {
		switch {
		case b.Type == "thinking" && role == llm.Assistant:
			if b.Cache != nil || !a.signed[string(b.Signature)] || !bytes.Equal(b.Signature, sign(prefix, b.Thinking)) {
				return errors.New("invalid `signature` in `thinking` block")
			}
			said.Reasoning += b.Thinking
		case b.Type == "tool_use" && role == llm.Assistant:
			used := slices.ContainsFunc(req.Messages, func(m llm.Message) bool { return m.CallID == b.ID })
			if used || !plainName.MatchString(b.ID) || b.Name == "" || b.Input == nil {
				return fmt.Errorf("tool_use %q needs a plain and unique id, a name, and an object as its input", b.ID)
			}
			arguments, _ := json.Marshal(b.Input)
			said.Calls = append(said.Calls, llm.Call{ID: b.ID, Name: b.Name, Arguments: string(arguments)})
		case b.Type == "tool_result" && role == llm.User:
			if i > 0 && content[i-1].Type != b.Type {
				return errors.New("tool_result blocks must come first")
			}
			result := llm.Message{Role: llm.Tool, CallID: b.ToolUseID, Failed: b.IsError}
			for _, inner := range b.Content {
				if err := inner.addTo(&result); err != nil {
					return err
				}
			}
			req.Messages = append(req.Messages, result)
		default:
			if err := b.addTo(&said); err != nil {
				return err
			}
		}
	}
	if len(said.Calls) > 0 && said.Reasoning == "" && a.thought[string(prefix)+said.Calls[0].ID] {
		return errors.New("the thinking that came with a call must be passed back")
	}
	if content[len(content)-1].Type != "tool_result" {
		req.Messages = append(req.Messages, said)
	}
	return nil
}

func (b block) addTo(m *llm.Message) error {
	switch {
	case b.Type == "text" && strings.TrimSpace(b.Text) != "":
		m.Text += b.Text
	case b.Type == "image" && m.Role != llm.Assistant && b.Source.Type == "base64" && slices.Contains(imageTypes, b.Source.MediaType):
		m.Images = append(m.Images, tool.Image{MIME: b.Source.MediaType, Data: b.Source.Data})
	default:
		return fmt.Errorf("a %q block is empty, or not allowed here", b.Type)
	}
	return nil
}

func (a *anthropic) reply(step Step, prefix []byte) (events []event) {
	send := func(name string, data object) {
		data["type"] = name
		events = append(events, event{name, data})
	}
	index := 0
	sendBlock := func(start object, deltaType, field, text string, last ...object) {
		send("content_block_start", object{"index": index, "content_block": start})
		for piece := range pieces(text) {
			send("content_block_delta", object{"index": index, "delta": object{"type": deltaType, field: piece}})
		}
		for _, delta := range last {
			send("content_block_delta", object{"index": index, "delta": delta})
		}
		send("content_block_stop", object{"index": index})
		index++
	}

	u := step.Usage
	written := (u.Input - u.Cached) / 2 // The API counts what is read from the cache, written to it and neither apart.
	send("message_start", object{"message": object{"id": "msg_1", "type": "message", "role": "assistant", "content": []object{}, "usage": object{
		"input_tokens": u.Input - u.Cached - written, "cache_creation_input_tokens": written, "cache_read_input_tokens": u.Cached, "output_tokens": 1,
	}}})
	send("ping", object{})
	if step.Reasoning != "" {
		signature := sign(prefix, step.Reasoning)
		a.signed[string(signature)] = true
		sendBlock(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", step.Reasoning,
			object{"type": "signature_delta", "signature": signature})
	}
	if step.Text != "" {
		sendBlock(object{"type": "text", "text": ""}, "text_delta", "text", step.Text)
	}
	stop := "end_turn"
	for _, call := range step.Calls {
		stop, a.thought[string(prefix)+call.ID] = "tool_use", step.Reasoning != ""
		sendBlock(object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}}, "input_json_delta", "partial_json", call.Arguments)
	}
	switch {
	case step.unfinished():
		return events
	case step.Stop == llm.Length:
		stop = "max_tokens"
	case step.Stop == llm.Filtered:
		stop = "refusal"
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{
		"output_tokens": u.Output, "output_tokens_details": object{"thinking_tokens": u.Reasoning},
	}})
	send("message_stop", object{})
	return events
}
