package operator

import (
	"context"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const (
	callModel = "call_model"
	// ModelCallLimit is the code of a call_model beyond agent.maxModelCallDepth or agent.maxModelCallsPerRun.
	ModelCallLimit fault.Code = "model_call_limit"
)

type callModelArgs struct {
	Model  string `json:"model" jsonschema:"one of the keys listed"`
	Prompt string `json:"prompt" min:"1" max:"32000" jsonschema:"what that model is to do"`
	Mode   string `json:"mode" enum:"return,handoff" default:"return"`
}

type handoff struct {
	to    *models.Model
	brief string
}

func (o *Operator) callModelTool(catalog *models.Catalog, t *turn) *tool.Tool {
	var description strings.Builder
	description.WriteString("Ask another model, which has your tools and permissions. With mode return it sees only your prompt, " +
		"and you get its answer. With handoff it sees the conversation and finishes it in your place. Models:")
	for _, m := range catalog.Models {
		description.WriteString("\n- " + strings.TrimSuffix(m.Key+": "+m.Description, ": "))
	}
	spec := tool.Spec{Name: callModel, Description: description.String(), Modes: operatorMode}
	return tool.New(spec, func(ctx context.Context, call *tool.Call, args callModelArgs) (tool.Result, error) {
		caller, err := o.runOf(t, call)
		if err != nil {
			return tool.Result{}, err
		}
		model, err := caller.catalog.Find(args.Model)
		if err == nil {
			err = caller.countModelCall()
		}
		if err != nil {
			return tool.Result{}, err
		}
		// A caller from outside has a conversation that Golem cannot take over.
		if args.Mode == "handoff" && t != nil {
			t.handoff = &handoff{to: model, brief: args.Prompt}
			return tool.Result{Text: "Handed over to " + model.Key + "."}, nil
		}
		callee := caller.consult()
		callee.model, callee.label = model, caller.label+" > "+model.Key
		callee.depth++
		text, err := callee.converse(ctx, []llm.Message{{Role: llm.User, Text: args.Prompt}})
		if err != nil {
			return tool.Result{}, fmt.Errorf("%s: %w", model.Key, err)
		}
		return tool.Result{Text: text}, nil
	})
}

func (r *run) countModelCall() error {
	const hint = "go on by yourself"
	depth, calls := r.settings.MaxModelCallDepth, r.settings.MaxModelCallsPerRun
	switch {
	case depth != settings.Unlimited && r.depth >= depth:
		return fault.New(ModelCallLimit, "models may call each other %d deep (agent.maxModelCallDepth)", depth).WithHint(hint)
	case calls != settings.Unlimited && r.modelCalls.Add(1) > int64(calls):
		return fault.New(ModelCallLimit, "a run may call other models %d times (agent.maxModelCallsPerRun)", calls).WithHint(hint)
	}
	return nil
}
