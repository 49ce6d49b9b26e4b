package gemini

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"google.golang.org/genai"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
	"github.com/golem/golem/internal/models"
)

// assembly gathers a reply from its chunks.
type assembly struct {
	stream func(llm.Delta)
	parts  []*genai.Part
	finish genai.FinishReason
	usage  llm.Usage
}

func (a *assembly) read(chunks iter.Seq2[*genai.GenerateContentResponse, error]) error {
	for chunk, err := range chunks {
		if failure, ok := errors.AsType[genai.APIError](err); ok {
			body, _ := json.Marshal(map[string]any{"error": failure}) // It was JSON a moment ago.
			return link.ParseRefusal(0, body)
		}
		// The SDK has no type of error for a line that it cannot read, such as one that ends early.
		if err != nil && strings.HasPrefix(err.Error(), "iterateResponseStream") {
			return fmt.Errorf("%w: %w", link.ErrCut, err)
		}
		if err != nil {
			return err
		}
		if a.add(chunk); len(a.parts) > 2*link.MaxCalls {
			return link.ErrEndless
		}
	}
	if a.finish == "" {
		return link.ErrCut
	}
	return nil
}

func (a *assembly) add(chunk *genai.GenerateContentResponse) {
	if u := chunk.UsageMetadata; u != nil {
		a.usage = llm.Usage{
			Input: int(u.PromptTokenCount), Output: int(u.CandidatesTokenCount) + int(u.ThoughtsTokenCount),
			Cached: int(u.CachedContentTokenCount), Reasoning: int(u.ThoughtsTokenCount),
		}
	}
	if chunk.PromptFeedback != nil && chunk.PromptFeedback.BlockReason != "" {
		a.finish = genai.FinishReasonSafety
	}
	if len(chunk.Candidates) == 0 || chunk.Candidates[0] == nil {
		return
	}
	candidate := chunk.Candidates[0]
	a.finish = cmp.Or(candidate.FinishReason, a.finish)
	for _, part := range cmp.Or(candidate.Content, &genai.Content{}).Parts {
		if part != nil {
			a.addPart(part)
		}
	}
}

// addPart joins the pieces of a text. A signature closes its part, and one that comes alone, as it does at
// the end of an answer, belongs to the part before: the SDK could not send it back without text.
func (a *assembly) addPart(part *genai.Part) {
	if part.Text != "" && part.Thought {
		a.stream(llm.Delta{Reasoning: part.Text})
	} else if part.Text != "" {
		a.stream(llm.Delta{Text: part.Text})
	}
	var last *genai.Part
	if n := len(a.parts); n > 0 && part.FunctionCall == nil && a.parts[n-1].ThoughtSignature == nil {
		last = a.parts[n-1]
	}
	switch {
	case last != nil && (part.Text == "" || last.FunctionCall == nil && last.Thought == part.Thought):
		last.Text, last.ThoughtSignature = last.Text+part.Text, part.ThoughtSignature
	case part.Text != "" || part.FunctionCall != nil:
		a.parts = append(a.parts, part)
	}
}

func (a *assembly) reply(entry *models.Model) llm.Reply {
	msg := llm.Message{Role: llm.Assistant}
	for _, part := range a.parts {
		switch call := part.FunctionCall; {
		case call != nil:
			arguments, _ := json.Marshal(call.Args) // It was JSON a moment ago.
			msg.Calls = append(msg.Calls, llm.Call{ID: call.ID, Name: call.Name, Arguments: string(arguments)}.Mended())
		case part.Thought:
			msg.Reasoning += part.Text
		default:
			msg.Text += part.Text
		}
	}
	if blocks, err := json.Marshal(native{Model: entry.Upstream, Parts: a.parts}); err == nil && len(a.parts) > 0 {
		msg.Native = &llm.Native{Provider: entry.Provider.Alias, Blocks: blocks}
	}
	stop := llm.Filtered
	switch a.finish {
	case genai.FinishReasonStop:
		stop = llm.Finished
	// A reply that ends in a garbled call is incomplete, not withheld, so the agent asks again.
	case genai.FinishReasonMaxTokens, genai.FinishReasonMalformedFunctionCall, genai.FinishReasonMalformedResponse,
		genai.FinishReasonUnexpectedToolCall, genai.FinishReasonTooManyToolCalls, genai.FinishReasonContinuation:
		stop = llm.Length
	}
	return llm.Reply{Message: msg, Stop: stop, Usage: a.usage}
}
