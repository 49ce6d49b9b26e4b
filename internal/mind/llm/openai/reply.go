package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
)

// chunk is read here and not with the SDK's type, which knows only OpenAI's own dialect.
type chunk struct {
	Error   json.RawMessage
	Choices []struct {
		Delta *delta
		// Message takes the place of Delta when a server does not stream.
		Message      *delta
		FinishReason string `json:"finish_reason"`
	}
	Usage *struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		CacheHits  int `json:"prompt_cache_hit_tokens"` // DeepSeek
		// Cost is a number at OpenRouter, and an object elsewhere.
		Cost  any
		Input struct {
			Cached int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
		Output struct {
			Reasoning int `json:"reasoning_tokens"`
		} `json:"completion_tokens_details"`
	}
}

type delta struct {
	Content          string
	Refusal          string
	ReasoningContent *string     `json:"reasoning_content"` // DeepSeek, llama.cpp
	Reasoning        string      // Ollama, OpenRouter
	ReasoningDetails []detail    `json:"reasoning_details"` // OpenRouter
	ToolCalls        []callDelta `json:"tool_calls"`
}

type callDelta struct {
	Index    int
	ID       string
	Function struct {
		Name string
		// Arguments is a piece of text or, from some servers, the whole object.
		Arguments json.RawMessage
	}
	Extra json.RawMessage `json:"extra_content"`
}

func readReply(res *http.Response, provider string, stream func(llm.Delta)) (llm.Reply, error) {
	a := assembly{stream: stream, think: thinkFilter{stream: stream}, open: map[int]*partialCall{}}
	read := a.readEvents
	if strings.Contains(res.Header.Get("Content-Type"), "application/json") {
		read = a.readWhole
	}
	if err := read(res); err != nil {
		return llm.Reply{}, err
	}
	return a.reply(provider), nil
}

// assembly gathers a reply from its chunks.
type assembly struct {
	stream func(llm.Delta)
	think  thinkFilter

	reasoning      strings.Builder
	reasoningField string
	details        details
	calls          []*partialCall
	open           map[int]*partialCall // by the server's index
	finish         string
	usage          llm.Usage
}

type partialCall struct {
	id, name  string
	arguments []byte
	extra     json.RawMessage
}

func (a *assembly) readEvents(res *http.Response) error {
	for events := ssestream.NewDecoder(res); ; {
		if !events.Next() {
			if a.finish != "" {
				return nil // Only the count of tokens is lost.
			}
			return fmt.Errorf("%w: %w", link.ErrCut, cmp.Or(events.Err(), io.ErrUnexpectedEOF))
		}
		switch data := bytes.TrimSpace(events.Event().Data); string(data) {
		case "":
		case "[DONE]":
			if a.finish == "" && len(a.calls) > 0 {
				a.finish = "length" // Nothing says that the last call is whole.
			}
			return nil
		default:
			if err := a.add(data); err != nil {
				return err
			}
		}
	}
}

func (a *assembly) readWhole(res *http.Response) error {
	data, err := io.ReadAll(res.Body)
	if err != nil {
		return fmt.Errorf("%w: %w", link.ErrCut, err)
	}
	if err := a.add(data); err != nil {
		return err
	}
	if a.finish == "" {
		return link.ErrNotAPI
	}
	return nil
}

func (a *assembly) add(data []byte) error {
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return fmt.Errorf("%w: %w", link.ErrNotAPI, err)
	}
	if present(c.Error) {
		return link.ParseRefusal(0, data)
	}
	if u := c.Usage; u != nil {
		a.usage = llm.Usage{Input: u.Prompt, Output: u.Completion, Cached: max(u.Input.Cached, u.CacheHits), Reasoning: u.Output.Reasoning}
		a.usage.USD, _ = u.Cost.(float64)
	}
	if len(c.Choices) == 0 {
		return nil
	}
	choice := c.Choices[0]
	if a.finish = cmp.Or(choice.FinishReason, a.finish); a.finish == "error" || a.finish == "insufficient_system_resource" {
		return link.ErrCut
	}
	d := cmp.Or(choice.Delta, choice.Message, &delta{})
	a.addReasoning(d)
	a.think.write(d.Content + d.Refusal)
	for _, piece := range d.ToolCalls {
		if a.addCall(piece); len(a.calls) > link.MaxCalls {
			return link.ErrEndless
		}
	}
	return nil
}

func present(raw json.RawMessage) bool { return len(raw) > 0 && string(raw) != "null" }

func (a *assembly) addReasoning(d *delta) {
	for _, piece := range d.ReasoningDetails {
		a.details.add(piece)
	}
	text := d.Reasoning
	switch {
	case d.ReasoningContent != nil:
		// Even an empty one must go back.
		a.reasoningField, text = "reasoning_content", cmp.Or(*d.ReasoningContent, text)
	case text != "":
		a.reasoningField = cmp.Or(a.reasoningField, "reasoning")
	}
	if text != "" {
		a.reasoning.WriteString(text)
		a.stream(llm.Delta{Reasoning: text})
	}
}

func (a *assembly) addCall(piece callDelta) {
	call := a.open[piece.Index]
	// Some servers number every call 0. Then a new id, or a name after whole arguments, starts the next.
	if call == nil || piece.Function.Name != "" && call.name != "" &&
		(piece.ID != "" && piece.ID != call.id || piece.ID == "" && json.Valid(call.arguments)) {
		call = &partialCall{}
		a.open[piece.Index] = call
		a.calls = append(a.calls, call)
	}
	call.id, call.name = cmp.Or(call.id, piece.ID), cmp.Or(call.name, piece.Function.Name)
	if present(piece.Extra) {
		call.extra = piece.Extra
	}
	var text string
	if json.Unmarshal(piece.Function.Arguments, &text) != nil {
		text = string(piece.Function.Arguments)
	}
	call.arguments = append(call.arguments, text...)
}

func (a *assembly) reply(provider string) llm.Reply {
	text, thoughts := a.think.close()
	msg := llm.Message{Role: llm.Assistant, Text: text, Reasoning: strings.TrimSpace(a.reasoning.String() + thoughts)}
	own := native{Message: map[string]json.RawMessage{}, Calls: map[int]json.RawMessage{}}
	// These are strings and JSON that was just parsed, so encoding cannot fail.
	if a.reasoningField != "" {
		own.Message[a.reasoningField], _ = json.Marshal(a.reasoning.String())
	}
	if len(a.details) > 0 {
		own.Message["reasoning_details"], _ = json.Marshal(a.details.whole())
	}
	for i, call := range a.calls {
		msg.Calls = append(msg.Calls, llm.Call{ID: call.id, Name: call.name, Arguments: string(call.arguments)})
		if call.extra != nil {
			own.Calls[i] = call.extra
		}
	}
	if len(own.Message)+len(own.Calls) > 0 {
		blocks, _ := json.Marshal(own)
		msg.Native = &llm.Native{Provider: provider, Blocks: blocks}
	}
	stop := llm.Finished
	switch a.finish {
	case "length":
		stop = llm.Length
	case "content_filter":
		stop = llm.Filtered
	}
	return llm.Reply{Message: msg, Stop: stop, Usage: a.usage}
}
