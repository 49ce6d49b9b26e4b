package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/decisions"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/settings"
)

// NoToolCalls is the code of a model that answers, but does not use a tool as it is told to.
const NoToolCalls fault.Code = "model_calls_no_tools"

// password is what only the tool's result tells a model.
const password = "obsidian"

var signTool = tool.Definition{
	Name:        "read_sign",
	Description: "Read the sign with a number.",
	Schema:      json.RawMessage(`{"type":"object","properties":{"number":{"type":"integer"}},"required":["number"]}`),
}

func (x *exam) models(ctx context.Context) {
	switch {
	case !x.Ask:
		x.skip("none was to be called", "model")
	case x.catalog == nil || x.server == nil:
		x.skip("needs a valid "+models.FileName+" and "+settings.ServerFile+", which `golem init` writes", "model")
	default:
		for _, entry := range x.catalog.Models {
			x.model(ctx, entry)
		}
	}
}

func (x *exam) model(ctx context.Context, entry *models.Model) {
	try, able := x.callTool, "calls a tool and reads its result"
	if entry.Provider.Type == models.Decisions {
		try, able = x.choose, "picks among options"
	}
	began, spending := time.Now(), budget.New(x.Home, x.server.Budget).Run()
	switch err := try(ctx, entry, spending); {
	case err == nil:
		x.ok("model", "%s %s (%.1f s, %v)", entry.Key, able, time.Since(began).Seconds(), spending.Spent())
	case fault.Is(err, secret.Unavailable):
		x.skip(entry.Key+" lacks a secret", "model")
	default:
		x.blame(Fail, "model", modelSetting(entry, err), err)
	}
}

// callTool plays a whole exchange, since some servers make calls but refuse their results.
func (x *exam) callTool(ctx context.Context, entry *models.Model, spending *budget.Run) error {
	model, err := x.OpenModel(ctx, entry, x.server.RequestTimeout)
	if err != nil {
		return err
	}
	model = spending.Meter(model, entry)
	unable := func(format string, args ...any) error {
		return fault.New(NoToolCalls, "model %s %s", entry.Key, fmt.Sprintf(format, args...)).
			WithHint("choose a model that can call tools; a local server may need tool calls turned on, or a chat template that has them")
	}
	request := llm.Request{
		Messages: []llm.Message{{Role: llm.User, Text: "Use read_sign to read sign number 7, then tell me the word on it."}},
		Tools:    []tool.Definition{signTool},
	}
	reply, err := model.Complete(ctx, request, nil)
	if err != nil {
		return err
	} else if len(reply.Message.Calls) == 0 {
		return unable("called no tool, and wrote %.120q", reply.Message.Text)
	}
	request.Messages = append(request.Messages, reply.Message)
	for _, call := range reply.Message.Calls {
		var args struct{ Number json.Number }
		if call.Name != signTool.Name || json.Unmarshal([]byte(call.Arguments), &args) != nil || args.Number != "7" {
			return unable("called %.40q with %.120q, when asked for read_sign with the number 7", call.Name, call.Arguments)
		}
		request.Messages = append(request.Messages, llm.Message{Role: llm.Tool, CallID: call.ID, Name: call.Name, Text: "The sign says: " + password})
	}
	if reply, err = model.Complete(ctx, request, nil); err == nil && !strings.Contains(strings.ToLower(reply.Message.Text), password) {
		return unable("called the tool, but ignored its result and wrote %.120q", reply.Message.Text)
	}
	return err
}

func (x *exam) choose(ctx context.Context, entry *models.Model, spending *budget.Run) error {
	const questionTokens = 50
	client, err := decisions.Open(ctx, entry, cmp.Or(entry.Provider.Timeout, x.server.RequestTimeout))
	if err == nil {
		err = spending.Admit(entry, questionTokens)
	}
	if err != nil {
		return err
	}
	question := decisions.Question{
		State: "The player is hungry, and has bread.", Instructions: "Choose what the player does next.",
		Criteria: map[string]any{"eat": "Eat the bread.", "dig": "Dig straight down."},
	}
	answer, err := client.Choose(ctx, question)
	if err != nil {
		return err
	}
	if err = spending.Charge(entry, answer.Usage); err == nil && question.Criteria[answer.Choice] == nil {
		return fault.New(llm.Refused, "model %s chose %.40q, which was no option", entry.Key, answer.Choice).WithHint("choose another model")
	}
	return err
}

func modelSetting(entry *models.Model, err error) string {
	own := func(key string) string { return fmt.Sprintf("%s of model %s in %s", key, entry.Key, models.FileName) }
	switch fault.From(err).Code {
	case llm.Unauthorized, llm.OutOfCredit, llm.RateLimited:
		return providerKey("apiKey", entry.Provider)
	case llm.Unreachable, llm.Unavailable, llm.CutShort:
		return providerKey("baseUrl", entry.Provider)
	case fault.Timeout:
		return providerKey("timeoutMs", entry.Provider)
	case budget.Exceeded:
		return serverKey("budget.*")
	case budget.Unpriced:
		return own("price")
	}
	return own("upstreamModel")
}
