package anthropic

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// The API demands a limit on a reply, thinking included. Only the oldest models refuse the first.
const (
	replyTokens      = 32_000
	shortReplyTokens = 4096
)

// thinkingTokens is a level's budget, for models that take no effort.
var thinkingTokens = map[string]int64{"low": 2048, "medium": 8192, "high": 16_384, "xhigh": 24_576, "max": 24_576}

// native is this provider's [llm.Native]: the content of a reply that had thinking in it.
type native struct {
	// Prefix is a digest of the model and of all that it had been shown. Anthropic binds a signature to
	// these, and refuses it once the window has moved or a summary has replaced the start.
	Prefix  []byte            `json:"prefix"`
	Content []json.RawMessage `json:"content"`
	Calls   []string          `json:"calls,omitempty"`
}

// params returns the request, and the [native.Prefix] of its reply.
func (m *model) params(req llm.Request, withThoughts bool) (sdk.MessageNewParams, []byte) {
	params := sdk.MessageNewParams{Model: m.entry.Upstream, MaxTokens: replyTokens}
	if m.shortReplies.Load() {
		params.MaxTokens = shortReplyTokens
	}
	// One cache mark covers tools and instructions, which all conversations share, and one the rest.
	if req.System != "" {
		params.System = []sdk.TextBlockParam{{Text: req.System, CacheControl: sdk.NewCacheControlEphemeralParam()}}
	}
	for _, t := range req.Tools {
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name: t.Name, Description: sdk.String(t.Description), InputSchema: param.Override[sdk.ToolInputSchemaParam](t.Schema),
		}})
	}
	prefix := sha256.New()
	digest := json.NewEncoder(prefix) // What fails to encode only makes a digest that matches nothing.
	_ = digest.Encode([]any{m.entry.Upstream, m.entry.Vision, req.System, req.Tools})
	c := conversation{vision: m.entry.Vision, ids: map[string]string{}, used: map[string]bool{}}
	for _, msg := range llm.Exchanged(req.Messages) {
		var own native
		if withThoughts && msg.Native != nil && msg.Native.Provider == m.entry.Provider.Alias {
			_ = json.Unmarshal(msg.Native.Blocks, &own) // Another shape dates from when the alias had another type.
		}
		if !slices.Equal(own.Prefix, prefix.Sum(nil)) {
			own = native{}
		}
		c.add(msg, own)
		_ = digest.Encode(msg)
	}
	last := c.messages[len(c.messages)-1].OfUser.Content
	*last[len(last)-1].GetCacheControl() = sdk.NewCacheControlEphemeralParam()
	params.Messages = c.messages
	m.think(&params, c.thoughtless)
	return params, prefix.Sum(nil)
}

func (m *model) think(params *sdk.MessageNewParams, thoughtless bool) {
	level := m.entry.ReasoningLevel
	if level == "minimal" {
		level = "low"
	}
	switch {
	case thinkingTokens[level] == 0:
	case !m.noAdaptive.Load():
		params.Thinking.OfAdaptive = &sdk.ThinkingConfigAdaptiveParam{}
		params.OutputConfig.Effort = sdk.OutputConfigEffort(level)
	case !m.noBudget.Load() && !thoughtless:
		params.Thinking = sdk.ThinkingConfigParamOfEnabled(min(thinkingTokens[level], params.MaxTokens*3/4))
	}
}

// conversation is a history in the API's shape: two sides that take turns.
type conversation struct {
	messages []sdk.MessageParam
	vision   bool
	// ids has the id on the wire of each call, and used has every one so far.
	ids  map[string]string
	used map[string]bool
	// calling says that the last reply made calls, and thoughtless that those rounds began without thinking,
	// after which a budget for it is refused until the model has answered.
	calling, thoughtless bool
}

func (c *conversation) add(msg llm.Message, own native) {
	var blocks []sdk.ContentBlockParamUnion
	switch text, images := msg.Shown(c.vision); msg.Role {
	case llm.Assistant:
		blocks = c.assistant(msg, own)
	case llm.Tool:
		result := sdk.NewToolResultBlock(c.ids[msg.CallID], cmp.Or(strings.TrimSpace(text), "{}"), msg.Failed)
		for _, image := range images {
			result.OfToolResult.Content = append(result.OfToolResult.Content, sdk.ToolResultBlockParamContentUnion{OfImage: picture(image).OfImage})
		}
		blocks = append(blocks, result)
	default:
		blocks = words(text)
		for _, image := range images {
			blocks = append(blocks, picture(image))
		}
	}
	var last sdk.MessageParam
	if n := len(c.messages); n > 0 {
		last = c.messages[n-1]
	}
	switch replies := msg.Role == llm.Assistant; {
	case replies && last.OfAssistant != nil:
		last.OfAssistant.Content = append(last.OfAssistant.Content, blocks...)
	case replies:
		c.messages = append(c.messages, sdk.NewAssistantMessage(blocks...))
	case last.OfUser != nil:
		last.OfUser.Content = append(last.OfUser.Content, blocks...)
	default:
		c.messages = append(c.messages, sdk.NewUserMessage(blocks...))
	}
}

func (c *conversation) assistant(msg llm.Message, own native) []sdk.ContentBlockParamUnion {
	blocks := words(msg.Text)
	var ids []string
	for _, call := range msg.Calls {
		call = call.Mended()
		ids = append(ids, c.identify(call.ID))
		blocks = append(blocks, sdk.NewToolUseBlock(c.ids[call.ID], json.RawMessage(call.Arguments), call.Name))
	}
	// The calls differ if the agent has found one in the text.
	verbatim := len(own.Content) > 0 && slices.Equal(ids, own.Calls)
	if verbatim {
		blocks = nil
		for _, block := range own.Content {
			blocks = append(blocks, param.Override[sdk.ContentBlockParamUnion](block))
		}
	}
	c.thoughtless = len(ids) > 0 && (c.calling && c.thoughtless || !c.calling && !verbatim)
	c.calling = len(ids) > 0
	return blocks
}

// identify makes another provider's id one that this API takes: plain, and unique in the whole conversation.
func (c *conversation) identify(id string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	wire := id
	for n := len(c.used); wire == "" || c.used[wire] || strings.Trim(wire, plain) != ""; n++ {
		wire = fmt.Sprintf("call_%d", n)
	}
	c.ids[id], c.used[wire] = wire, true
	return wire
}

func words(text string) []sdk.ContentBlockParamUnion {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return []sdk.ContentBlockParamUnion{sdk.NewTextBlock(text)}
}

func picture(image tool.Image) sdk.ContentBlockParamUnion {
	return sdk.NewImageBlockBase64(image.MIME, base64.StdEncoding.EncodeToString(image.Data))
}
