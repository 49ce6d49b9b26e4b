package openai

import (
	"encoding/base64"
	"encoding/json"

	sdk "github.com/openai/openai-go/v3"
	sdkparam "github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// native is this provider's [llm.Native]: the fields outside OpenAI's own format that a reply carried.
type native struct {
	// Message holds the reasoning, under the name that the server gave it.
	Message map[string]json.RawMessage `json:"message,omitempty"`
	// Calls holds each call's extra_content, by position. Gemini signs its thoughts there.
	Calls map[int]json.RawMessage `json:"calls,omitempty"`
}

func (m *model) params(req llm.Request) sdk.ChatCompletionNewParams {
	params := sdk.ChatCompletionNewParams{Model: m.entry.Upstream, Messages: m.messages(req)}
	if !m.noReasoningEffort.Load() {
		params.ReasoningEffort = shared.ReasoningEffort(m.entry.ReasoningLevel)
	}
	if !m.noStreamOptions.Load() {
		params.StreamOptions.IncludeUsage = sdk.Bool(true)
	}
	if req.JSON && !m.noResponseFormat.Load() {
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	for _, t := range req.Tools {
		function := shared.FunctionDefinitionParam{Name: t.Name, Description: sdk.String(t.Description)}
		// The typed field is a map, which would lose the order of the arguments.
		function.SetExtraFields(map[string]any{"parameters": t.Schema})
		params.Tools = append(params.Tools, sdk.ChatCompletionFunctionTool(function))
	}
	return params
}

func (m *model) messages(req llm.Request) []sdk.ChatCompletionMessageParamUnion {
	var out []sdk.ChatCompletionMessageParamUnion
	if req.System != "" {
		out = append(out, sdk.SystemMessage(req.System))
	}
	// A result cannot hold an image, and nothing may come between the results of one reply, so their
	// images follow the last of them.
	var held []tool.Image
	for i, msg := range req.Messages {
		text, images := msg.Shown(m.entry.Vision)
		switch msg.Role {
		case llm.Assistant:
			out = append(out, m.assistant(msg))
		case llm.Tool:
			out = append(out, sdk.ToolMessage(text, msg.CallID))
			held = append(held, images...)
			if len(held) > 0 && (i+1 == len(req.Messages) || req.Messages[i+1].Role != llm.Tool) {
				out, held = append(out, user(llm.ImageCaption.Framed(), held)), nil
			}
		default:
			// Notices too: many chat templates refuse a system message that is not the first.
			out = append(out, user(text, images))
		}
	}
	return out
}

func user(text string, images []tool.Image) sdk.ChatCompletionMessageParamUnion {
	if len(images) == 0 {
		return sdk.UserMessage(text)
	}
	parts := []sdk.ChatCompletionContentPartUnionParam{sdk.TextContentPart(text)}
	for _, image := range images {
		url := "data:" + image.MIME + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
		parts = append(parts, sdk.ImageContentPart(sdk.ChatCompletionContentPartImageImageURLParam{URL: url}))
	}
	return sdk.UserMessage(parts)
}

func (m *model) assistant(msg llm.Message) sdk.ChatCompletionMessageParamUnion {
	var own native
	if msg.Native != nil && msg.Native.Provider == m.entry.Provider.Alias {
		// Blocks of another shape date from when the alias had another type, and are left out.
		_ = json.Unmarshal(msg.Native.Blocks, &own)
	}
	var param sdk.ChatCompletionAssistantMessageParam
	if msg.Text != "" || len(msg.Calls) == 0 {
		param.Content.OfString = sdk.String(msg.Text)
	}
	for i, call := range msg.Calls {
		function := sdk.ChatCompletionMessageFunctionToolCallParam{ID: call.ID}
		call = call.Mended()
		function.Function.Name, function.Function.Arguments = call.Name, call.Arguments
		if extra := own.Calls[i]; extra != nil {
			function.SetExtraFields(map[string]any{"extra_content": extra})
		}
		param.ToolCalls = append(param.ToolCalls, sdk.ChatCompletionMessageToolCallUnionParam{OfFunction: &function})
	}
	// The SDK writes extra fields in map order, and a cached prefix must not change.
	var wire any = param
	if len(own.Message) > 0 {
		fields, _ := json.Marshal(param) // Strings and valid JSON always encode.
		_ = json.Unmarshal(fields, &own.Message)
		wire = own.Message
	}
	encoded, _ := json.Marshal(wire)
	return sdkparam.Override[sdk.ChatCompletionMessageParamUnion](json.RawMessage(encoded))
}
