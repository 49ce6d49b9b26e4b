package gemini

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/genai"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// thinking has each reasoningLevel as newer models take it, and as a budget of tokens for older ones.
var thinking = map[string]struct {
	level  genai.ThinkingLevel
	tokens int32
}{
	"none":    {genai.ThinkingLevelMinimal, 0},
	"minimal": {genai.ThinkingLevelMinimal, 512},
	"low":     {genai.ThinkingLevelLow, 2048},
	"medium":  {genai.ThinkingLevelMedium, 8192},
	"high":    {genai.ThinkingLevelHigh, 16_384},
	"xhigh":   {genai.ThinkingLevelXhigh, 24_576},
	"max":     {genai.ThinkingLevelXhigh, 24_576},
}

// foreignSignature is what Google asks for on a call that the model did not make itself. The API reads a
// signature as base64, so these are the bytes that those words stand for.
var foreignSignature, _ = base64.URLEncoding.DecodeString("skip_thought_signature_validator")

// native is this provider's [llm.Native]: a reply's parts, with signatures that only its model takes.
type native struct {
	Model string        `json:"model"`
	Parts []*genai.Part `json:"parts"`
}

func (m *model) config(req llm.Request) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{}
	if req.System != "" {
		config.SystemInstruction = &genai.Content{Parts: []*genai.Part{{Text: req.System}}}
	}
	var functions []*genai.FunctionDeclaration
	for _, t := range req.Tools {
		functions = append(functions, &genai.FunctionDeclaration{Name: t.Name, Description: t.Description, ParametersJsonSchema: t.Schema})
	}
	if functions != nil {
		config.Tools = []*genai.Tool{{FunctionDeclarations: functions}}
	}
	switch wanted, ok := thinking[m.entry.ReasoningLevel]; {
	case !ok:
	case !m.noLevel.Load():
		config.ThinkingConfig = &genai.ThinkingConfig{IncludeThoughts: true, ThinkingLevel: wanted.level}
	case !m.noBudget.Load():
		config.ThinkingConfig = &genai.ThinkingConfig{IncludeThoughts: wanted.tokens > 0, ThinkingBudget: &wanted.tokens}
	}
	return config
}

func (m *model) contents(req llm.Request, withThoughts bool) []*genai.Content {
	var out []*genai.Content
	history := llm.Exchanged(req.Messages)
	for i := 0; i < len(history); i++ {
		msg := history[i]
		if msg.Role != llm.Assistant {
			out = append(out, user(msg.Shown(m.entry.Vision)))
			continue
		}
		parts := m.parts(msg, withThoughts)
		if last := out[len(out)-1]; last.Role == genai.RoleModel {
			last.Parts = append(last.Parts, parts...) // A call must follow the user's turn.
		} else {
			out = append(out, &genai.Content{Role: genai.RoleModel, Parts: parts})
		}
		results := history[i+1:]
		if end := slices.IndexFunc(results, func(m llm.Message) bool { return m.Role != llm.Tool }); end >= 0 {
			results = results[:end]
		}
		out = append(out, m.answers(msg.Calls, callsOf(parts), results)...)
		i += len(results)
	}
	return out
}

func (m *model) parts(msg llm.Message, withThoughts bool) []*genai.Part {
	var own native
	if withThoughts && msg.Native != nil && msg.Native.Provider == m.entry.Provider.Alias && json.Unmarshal(msg.Native.Blocks, &own) == nil {
		// The calls differ if the agent has found one in the text.
		if own.Model == m.entry.Upstream && !slices.Contains(own.Parts, nil) && len(callsOf(own.Parts)) == len(msg.Calls) {
			return own.Parts
		}
	}
	var parts []*genai.Part
	if strings.TrimSpace(msg.Text) != "" {
		parts = append(parts, &genai.Part{Text: msg.Text})
	}
	for _, call := range msg.Calls {
		call = call.Mended()
		part := &genai.Part{FunctionCall: &genai.FunctionCall{Name: call.Name}, ThoughtSignature: foreignSignature}
		_ = json.Unmarshal([]byte(call.Arguments), &part.FunctionCall.Args) // A mended call has an object.
		parts = append(parts, part)
	}
	return parts
}

func callsOf(parts []*genai.Part) []*genai.FunctionCall {
	var calls []*genai.FunctionCall
	for _, part := range parts {
		if part.FunctionCall != nil {
			calls = append(calls, part.FunctionCall)
		}
	}
	return calls
}

// answers returns one turn with a response for each call, in the calls' order, since older models give no
// ids. That turn may hold nothing else, so the images follow in one of their own.
func (m *model) answers(calls []llm.Call, sent []*genai.FunctionCall, results []llm.Message) []*genai.Content {
	turn := &genai.Content{Role: genai.RoleUser}
	var held []tool.Image
	for i, call := range calls {
		at := slices.IndexFunc(results, func(m llm.Message) bool { return m.CallID == call.ID })
		if at < 0 {
			continue
		}
		text, images := results[at].Shown(m.entry.Vision)
		response := map[string]any{"output": text}
		if results[at].Failed {
			response = map[string]any{"error": text}
		}
		turn.Parts = append(turn.Parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: sent[i].ID, Name: sent[i].Name, Response: response}})
		held = append(held, images...)
	}
	switch {
	case len(turn.Parts) == 0:
		return nil
	case len(held) == 0:
		return []*genai.Content{turn}
	}
	return []*genai.Content{turn, user(llm.ImageCaption.Framed(), held)}
}

func user(text string, images []tool.Image) *genai.Content {
	turn := &genai.Content{Role: genai.RoleUser}
	if text != "" {
		turn.Parts = append(turn.Parts, &genai.Part{Text: text})
	}
	for _, image := range images {
		turn.Parts = append(turn.Parts, genai.NewPartFromBytes(image.Data, image.MIME))
	}
	return turn
}
