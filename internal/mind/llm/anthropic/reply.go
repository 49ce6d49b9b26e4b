package anthropic

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
)

// assembly gathers a reply from its events.
type assembly struct {
	stream  func(llm.Delta)
	message sdk.Message
	// arguments are kept by block as they came, since the SDK turns broken ones into {}, which could run.
	arguments map[int64]string
}

func (a *assembly) read(events *ssestream.Stream[sdk.MessageStreamEventUnion]) error {
	defer events.Close()
	for events.Next() {
		event := events.Current()
		if err := a.message.Accumulate(event); err != nil {
			return err
		}
		switch d := event.Delta; {
		case len(a.message.Content) > 2*link.MaxCalls:
			return link.ErrEndless
		case event.Type == "message_stop":
			return nil
		case d.PartialJSON != "":
			a.arguments[event.Index] += d.PartialJSON
		case d.Text != "" || d.Thinking != "":
			a.stream(llm.Delta{Text: d.Text, Reasoning: d.Thinking})
		}
	}
	if failure, ok := errors.AsType[*sdk.Error](events.Err()); ok {
		return link.ParseRefusal(0, []byte(failure.RawJSON()))
	}
	return cmp.Or(events.Err(), link.ErrCut)
}

func (a *assembly) reply(provider string, prefix []byte) llm.Reply {
	msg := llm.Message{Role: llm.Assistant}
	own, thought := native{Prefix: prefix}, false
	for i, block := range a.message.Content {
		switch block.Type {
		case "text":
			if msg.Text += block.Text; strings.TrimSpace(block.Text) == "" {
				continue // The API writes such blocks, but does not take them back.
			}
		case "thinking", "redacted_thinking":
			msg.Reasoning, thought = msg.Reasoning+block.Thinking, true
		case "tool_use":
			msg.Calls = append(msg.Calls, llm.Call{ID: block.ID, Name: block.Name, Arguments: cmp.Or(a.arguments[int64(i)], string(block.Input))})
			own.Calls = append(own.Calls, block.ID)
		}
		own.Content = append(own.Content, json.RawMessage(block.RawJSON()))
	}
	if blocks, err := json.Marshal(own); thought && err == nil {
		msg.Native = &llm.Native{Provider: provider, Blocks: blocks}
	}
	stop := llm.Finished
	switch a.message.StopReason {
	case sdk.StopReasonMaxTokens, sdk.StopReasonModelContextWindowExceeded:
		stop = llm.Length
	case sdk.StopReasonRefusal:
		stop = llm.Filtered
	}
	u := a.message.Usage
	return llm.Reply{Message: msg, Stop: stop, Usage: llm.Usage{
		Input:  int(u.InputTokens + u.CacheCreationInputTokens + u.CacheReadInputTokens),
		Output: int(u.OutputTokens), Cached: int(u.CacheReadInputTokens), Reasoning: int(u.OutputTokensDetails.ThinkingTokens),
	}}
}
